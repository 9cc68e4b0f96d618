// Text and bytes across the border, without garbage.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>A string as C takes it, in unmanaged memory.</summary>
    internal readonly unsafe ref struct Utf8
    {
        private readonly byte* bytes;

        private Utf8(string text, string name)
        {
            if (text.Contains('\0'))
            {
                throw new ArgumentException("The text holds a zero character.", name);
            }
            int size = Encoding.UTF8.GetByteCount(text);
            bytes = (byte*)Marshal.AllocHGlobal(size + 1);
            bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, size))] = 0;
        }

        public static Utf8 Of(string text, string name) => new(text ?? throw new ArgumentNullException(name), name);
        public static Utf8 OrNull(string? text, string name) => text == null ? default : new(text, name);

        public static implicit operator byte*(Utf8 text) => text.bytes;

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)bytes);

        public static ReadOnlySpan<byte> Bytes(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return new ReadOnlySpan<byte>(text, length);
        }

        public static string? Read(byte* text) => text == null ? null : Encoding.UTF8.GetString(Bytes(text));

        /// <summary>Works like snprintf, and cuts between characters.</summary>
        public static void Write(string text, byte* buffer, int capacity)
        {
            Encoding.UTF8.GetEncoder().Convert(text, new Span<byte>(buffer, capacity - 1), true, out _, out int used, out _);
            buffer[used] = 0;
        }
    }

    /// <summary>Bytes that the engine allocated.</summary>
    internal unsafe ref struct OwnedBytes
    {
        public thorp_bytes Raw;

        public readonly ReadOnlySpan<byte> Span => new(Raw.data, checked((int)Raw.size));

        public override readonly string ToString() => Encoding.UTF8.GetString(Span);

        /// <summary>A copy of a save, whether it was compressed or not.</summary>
        public static OwnedBytes Unpack(ReadOnlySpan<byte> save)
        {
            OwnedBytes copy = default;
            copy.Raw.data = (byte*)Marshal.AllocHGlobal(save.Length + 1);
            copy.Raw.size = (nuint)save.Length;
            copy.Raw.allocator.resize = Callbacks.Resize;
            save.CopyTo(new Span<byte>(copy.Raw.data, save.Length));
            thorp_error error;
            ResultCode result = thorp_save_decompress(&copy.Raw, &error);
            if (result != ResultCode.Ok)
            {
                copy.Dispose();
            }
            ThorpException.Check(result, &error);
            return copy;
        }

        public readonly void Dispose()
        {
            thorp_bytes bytes = Raw;
            thorp_bytes_free(&bytes);
        }
    }

    /// <summary>Gives one string for the same bytes, so that a text allocates only when it is new.</summary>
    internal sealed unsafe class TextCache
    {
        private const int MostTexts = 1 << 14;
        private const int LongestText = 512;

        private readonly Dictionary<int, string> texts = new();

        public string? Read(byte* text)
        {
            if (text == null)
            {
                return null;
            }
            ReadOnlySpan<byte> bytes = Utf8.Bytes(text);
            if (bytes.Length > LongestText)
            {
                return Encoding.UTF8.GetString(bytes);
            }
            Span<char> letters = stackalloc char[bytes.Length + 1];
            letters = letters[..Encoding.UTF8.GetChars(bytes, letters)];
            int hash = 0;
            foreach (byte each in bytes)
            {
                hash = unchecked((hash + each) * 16777619);
            }
            if (texts.TryGetValue(hash, out string? known) && letters.SequenceEqual(known.AsSpan()))
            {
                return known;
            }
            if (texts.Count == MostTexts)
            {
                texts.Clear();
            }
            return texts[hash] = letters.ToString();
        }
    }
}
