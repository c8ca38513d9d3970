using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Carom;

/// <summary>For games whose files are packed, as those of Godot and Unity are.</summary>
public static unsafe class Files
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte Reader(IntPtr context, IntPtr path, void** bytes, nuint* count);

    private static readonly Reader ReadFile = AskForFile, ListFolder = AskForFolder;
    [ThreadStatic] private static Func<string, byte[]> read;
    [ThreadStatic] private static Func<string, string[]> list;

    /// <summary>
    /// This thread's loads then ask <paramref name="read"/> for each file by its path, and it gives null if there is
    /// none. Null brings back the disk. <paramref name="list"/> names a folder's files, for a Tiled world's patterns.
    /// </summary>
    public static void SetReader(Func<string, byte[]> read, Func<string, string[]> list = null)
    {
        (Files.read, Files.list) = (read, list);
        Collide.SetFileReader(read == null ? default : Marshal.GetFunctionPointerForDelegate(ReadFile),
            list == null ? default : Marshal.GetFunctionPointerForDelegate(ListFolder), default);
    }

    [MonoPInvokeCallback(typeof(Reader))]
    private static byte AskForFile(IntPtr context, IntPtr path, void** bytes, nuint* count) =>
        (byte)(Scope.Lend(() => read(Marshal.PtrToStringUTF8(path)), bytes, count) ? 1 : 0);

    [MonoPInvokeCallback(typeof(Reader))]
    private static byte AskForFolder(IntPtr context, IntPtr path, void** bytes, nuint* count) =>
        (byte)(Scope.Lend(() => Joined(list(Marshal.PtrToStringUTF8(path))), bytes, count) ? 1 : 0);

    private static byte[] Joined(string[] names) =>
        names == null ? null : Encoding.UTF8.GetBytes(string.Concat(Array.ConvertAll(names, name => name + '\0')));
}
