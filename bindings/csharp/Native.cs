using System;
using System.Runtime.InteropServices;

namespace Carom;

/// <summary>A call failed, and changed nothing. The message names the cause.</summary>
public sealed class CaromException : Exception
{
    internal CaromException(Status status, string message) : base(message) => Status = status;

    public Status Status { get; }
}

public partial record struct Rotation
{
    /// <summary>A turn in radians, with the same bits on every platform.</summary>
    public static implicit operator Rotation(float radians) => Collide.RotationFromRadians(radians);
}

/// <summary>Unity's IL2CPP lets native code call the methods that have an attribute of this name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type signature) { }
}

/// <summary>What the generated conversions share.</summary>
internal static unsafe partial class Native
{
    private const string Library = "carom_c";

    internal static void CheckPlatform()
    {
        if (!IsLaidOutAsC()) throw new PlatformNotSupportedException("Carom needs a 64-bit process");
    }

    internal static TTo As<TFrom, TTo>(TFrom value) where TFrom : unmanaged where TTo : unmanaged => *(TTo*)&value;

    internal static string Text(void* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    internal static int Count(nuint count) => (int)Math.Min(count, (ulong)int.MaxValue);

    internal static nuint Size(int size, string name) =>
        size >= 0 ? (nuint)size : throw new ArgumentOutOfRangeException(name, size, "it cannot be negative");

    internal static void Same(int length, nuint wanted, string name)
    {
        if ((nuint)length != wanted) throw new ArgumentException($"it has {length} items, not {wanted}", name);
    }

    internal static void Room(int length, nuint wanted, string name)
    {
        if ((nuint)length < wanted) throw new ArgumentException($"it has room for {length} items of {wanted}", name);
    }

    /// <summary>Sets a count that several arrays may share. An empty one is left out.</summary>
    internal static void Share(ref nuint count, int length, string name)
    {
        if (count == 0) count = (nuint)length;
        else if (length > 0) Same(length, count, name);
    }

    internal static string[] carom_texts_of(Scope scope, void* texts, bool isLent)
    {
        nuint count = 0;
        if (texts != null) scope.Check(carom_texts_list(texts, null, 0, &count));
        var all = new string[count];
        var listed = (void**)scope.Allocate(all.Length, sizeof(void*));
        if (count > 0) scope.Check(carom_texts_list(texts, listed, count, &count));
        for (int i = 0; i < all.Length; ++i) all[i] = Text(listed[i]);
        return all;
    }
}
