using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Carom;

/// <summary>
/// What one call holds while it runs: handles, pinned arrays, callbacks and converted arguments. Each thread reuses a
/// stack of them, so that a call makes no garbage.
/// </summary>
internal sealed unsafe class Scope : IDisposable
{
    public delegate T Reader<T>(Scope scope, void* item);
    public delegate void Writer<T>(Scope scope, void* item, T value);

    private struct CallbackContext
    {
        public IntPtr Scope;
        public int FirstSlot;
    }

    private const long KeptBytes = 1 << 20;

    // The first is never opened.
    [ThreadStatic] private static Scope top;
    private readonly Scope below;
    private Scope above;

    private readonly List<Handle> held = new(), lent = new();
    private readonly List<MemoryHandle> pins = new();
    private readonly List<IntPtr> fullBlocks = new();
    private IntPtr block;
    private long blockSize, used;
    private GCHandle self;
    // The call whose callback this thread is in, which may be another thread's.
    private Scope caller;
    private volatile ExceptionDispatchInfo failure;

    public readonly List<Delegate> Callbacks = new();
    public Handle Subject { get; private set; }
    public bool ReusesMemory { get; set; }

    private Scope(Scope below)
    {
        Native.CheckPlatform();
        this.below = below;
    }

    ~Scope()
    {
        Marshal.FreeHGlobal(block);
        if (self.IsAllocated) self.Free();
    }

    public static Scope Open()
    {
        Scope last = top ?? new Scope(null), next = last.above ??= new Scope(last);
        next.caller = last.caller;
        return top = next;
    }

    public void Dispose()
    {
        top = below;
        foreach (Handle handle in held) handle.DangerousRelease();
        foreach (Handle handle in lent) handle.Dispose();
        foreach (MemoryHandle pin in pins) pin.Dispose();
        if (blockSize > KeptBytes) StartBlock(4096);
        foreach (IntPtr full in fullBlocks) Marshal.FreeHGlobal(full);
        held.Clear();
        lent.Clear();
        pins.Clear();
        fullBlocks.Clear();
        Callbacks.Clear();
        (used, caller, failure, Subject, ReusesMemory) = (0, null, null, null, false);
    }

    /// <summary>Pins what a reader of files gives, for the load that is running on this thread.</summary>
    public static bool Lend(Func<byte[]> read, void** bytes, nuint* count)
    {
        Scope load = top;
        try
        {
            byte[] content = load.failure == null ? read() : null;
            *bytes = load.Pin<byte>(content);
            *count = (nuint)(content?.Length ?? 0);
            return content != null;
        }
        catch (Exception error)
        {
            load.failure = ExceptionDispatchInfo.Capture(error);
            return false;
        }
    }

    public void Check(int status)
    {
        failure?.Throw();
        if (status != 0) throw new CaromException((Status)status, Native.Text(Native.carom_error_message()));
    }

    public void* Hold(Handle handle)
    {
        if (handle == null) return null;
        if (held.Count == 0 || held[^1] != handle)
        {
            bool added = false;
            handle.DangerousAddRef(ref added);
            held.Add(handle);
        }
        return (void*)handle.DangerousGetHandle();
    }

    public void* Edit(Handle handle)
    {
        for (Scope call = caller; call != null; call = call.caller)
        {
            if (call.held.Contains(handle)) throw new InvalidOperationException("a callback cannot change what called it");
        }
        return Hold(handle);
    }

    public void* Use(Handle subject, bool edits)
    {
        Subject = subject;
        return edits ? Edit(subject) : Hold(subject);
    }

    /// <summary>What a callback is lent, it has until it returns.</summary>
    public void Lend(Handle handle)
    {
        handle.BorrowFrom(Subject);
        if (Subject == null) lent.Add(handle);
    }

    private void StartBlock(long size)
    {
        IntPtr next = Marshal.AllocHGlobal((IntPtr)size);
        fullBlocks.Add(block);
        (block, blockSize, used) = (next, size, 0);
    }

    /// <summary>Zeroed memory until the call ends, or null for no items.</summary>
    public void* Allocate(int count, int size)
    {
        if (count == 0) return null;
        long bytes = ((long)count * size + 15) & ~15L;
        if (used + bytes > blockSize) StartBlock(Math.Max(bytes, 2 * blockSize + 4096));
        byte* start = (byte*)block + used;
        used += bytes;
        new Span<long>(start, checked((int)(bytes / 8))).Clear();
        return start;
    }

    public void* Put<T>(T value) where T : unmanaged
    {
        var place = (T*)Allocate(1, sizeof(T));
        *place = value;
        return place;
    }

    public void* Text(string text)
    {
        if (text == null) return null;
        if (text.Contains('\0')) throw new ArgumentException("text cannot hold a zero character");
        int length = Encoding.UTF8.GetByteCount(text);
        void* bytes = Allocate(length + 1, 1);
        Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length));
        return bytes;
    }

    public void* Pin<T>(ReadOnlyMemory<T> items)
    {
        if (items.IsEmpty) return null;
        pins.Add(items.Pin());
        return pins[^1].Pointer;
    }

    public void* Write<T>(ReadOnlySpan<T> items, int size, Writer<T> write)
    {
        var first = (byte*)Allocate(items.Length, size);
        for (int i = 0; i < items.Length; ++i) write(this, first + (long)i * size, items[i]);
        return first;
    }

    public void Fill<T>(Span<T> items, void* first, nuint count, int size, Reader<T> read)
    {
        for (int i = 0; first != null && i < (int)count; ++i) items[i] = read(this, (byte*)first + (long)i * size);
    }

    public ReadOnlyMemory<T> Read<T>(void* first, nuint count, nuint stride, Reader<T> read)
    {
        var items = new T[first == null ? 0 : count];
        Fill(items, first, count, (int)stride, read);
        return items;
    }

    /// <summary>Lent records are copied, so that no span can outlive its memory.</summary>
    public ReadOnlyMemory<T> Copy<T>(void* first, nuint count, nuint stride, string key) where T : unmanaged
    {
        int length = first == null ? 0 : checked((int)count);
        if (length == 0) return default;
        T[] items = ReusesMemory && Subject != null ? Subject.Buffer<T>(key, length) : new T[length];
        if (stride == (nuint)sizeof(T)) new ReadOnlySpan<T>(first, length).CopyTo(items);
        else for (int i = 0; i < length; ++i) items[i] = *(T*)((byte*)first + (nuint)i * stride);
        return new ReadOnlyMemory<T>(items, 0, length);
    }

    /// <summary>The context for the callbacks that are added next.</summary>
    public void* Context()
    {
        if (!self.IsAllocated) self = GCHandle.Alloc(this, GCHandleType.Weak);
        return Put(new CallbackContext { Scope = GCHandle.ToIntPtr(self), FirstSlot = Callbacks.Count });
    }

    public static Scope OpenCallback(void* context)
    {
        Scope scope = Open();
        scope.caller = (Scope)GCHandle.FromIntPtr(((CallbackContext*)context)->Scope).Target;
        return scope;
    }

    public T Callback<T>(void* context, int slot) where T : Delegate =>
        (T)caller.Callbacks[((CallbackContext*)context)->FirstSlot + slot];

    public bool HasFailed => caller.failure != null;

    /// <summary>An exception cannot pass through the library, so it waits for the call to return.</summary>
    public void Fail(Exception error) => caller.failure ??= ExceptionDispatchInfo.Capture(error);
}
