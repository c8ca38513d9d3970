using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Carom;

/// <summary>
/// Something that the library holds. Dispose frees it, once the calls that are using it have returned, and else the
/// garbage collector does. Later use throws ObjectDisposedException.
/// </summary>
public abstract class Handle : SafeHandle
{
    private bool isLent;
    private Handle lender;
    private Dictionary<string, Array> buffers;

    private protected Handle(Address address) : base(IntPtr.Zero, true) => SetHandle(address.Value);

    public override bool IsInvalid => handle == IntPtr.Zero;

    private protected virtual void Free() { }

    /// <summary>Makes this a view of something in <paramref name="owner"/>, which then lives as long as it does.</summary>
    internal void BorrowFrom(Handle owner)
    {
        isLent = true;
        bool added = false;
        owner?.DangerousAddRef(ref added);
        lender = owner;
    }

    /// <summary>The array that this handle keeps for one kind of result, so that a frame makes no garbage.</summary>
    internal T[] Buffer<T>(string key, int count)
    {
        var all = buffers ??= new Dictionary<string, Array>();
        lock (all)
        {
            if (!all.TryGetValue(key, out Array buffer) || buffer.Length < count)
            {
                all[key] = buffer = new T[count + count / 2 + 16];
            }
            return (T[])buffer;
        }
    }

    protected sealed override bool ReleaseHandle()
    {
        if (isLent) lender?.DangerousRelease();
        else Free();
        return true;
    }
}

/// <summary>A pointer, as a type that no public constructor takes.</summary>
internal readonly unsafe struct Address
{
    public readonly IntPtr Value;

    public Address(void* value) => Value = (IntPtr)value;
}
