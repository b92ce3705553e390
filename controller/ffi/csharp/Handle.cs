using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Stadium
{
    public static partial class Native
    {
        // The generator passes over negative constants.
        public const int STADIUM_DEFAULT = -1;
    }

    /// <summary>A call that failed. After any code but Panic, nothing has changed.</summary>
    public sealed class StadiumException : Exception
    {
        public Result Code { get; }

        internal StadiumException(Result code, string message) : base(message) { Code = code; }
    }

    /// <summary>Something that the library owns. Dispose of it to free it at once.</summary>
    public abstract unsafe class Handle : SafeHandle
    {
        internal const int Default = Native.STADIUM_DEFAULT;

        internal Handle(void* pointer) : base(IntPtr.Zero, true) { SetHandle((IntPtr)pointer); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void* Pointer => IsClosed ? throw new ObjectDisposedException(GetType().Name) : (void*)handle;

        /// <summary>Ends a call, and keeps the finaliser from its handles until then.</summary>
        internal void Check(Result result, Handle other = null)
        {
            Interop.Check(result);
            GC.KeepAlive(this);
            GC.KeepAlive(other);
        }
    }

    static unsafe class Interop
    {
        internal static void Check(Result result)
        {
            if (result != Result.Ok) throw new StadiumException(result, Text(Native.stadium_last_error()));
        }

        internal static void CheckVersion() => Check(Native.stadium_check_version(Native.STADIUM_API_VERSION));

        internal static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8);

        internal static byte[] Utf8(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name cannot hold a zero.");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>The bytes as an array. It destroys their handle.</summary>
        internal static byte[] Take(NativeBytes* bytes)
        {
            try
            {
                byte* data;
                UIntPtr count;
                Check(Native.stadium_bytes_data(bytes, &data, &count));
                return new ReadOnlySpan<byte>(data, (int)count).ToArray();
            }
            finally { Native.stadium_bytes_destroy(bytes); }
        }
    }
}
