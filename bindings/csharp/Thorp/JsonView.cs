// The engine's parsed JSON, for as long as a callback runs.
#nullable enable
using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>A value that content wrote. Lookups chain, and what is absent gives the fallback.</summary>
    public readonly unsafe ref struct JsonView
    {
        internal readonly thorp_json* Raw;

        internal JsonView(thorp_json* raw) => Raw = raw;

        public bool Exists => thorp_json_type(Raw) > THORP_JSON_NULL;
        /// <summary>The elements of a list, or the members of an object.</summary>
        public int Count => thorp_json_count(Raw);
        public string? Key => Utf8.Read(thorp_json_key(Raw));

        public JsonView this[int index] => new(thorp_json_at(Raw, index));

        public JsonView this[string key]
        {
            get
            {
                using var text = Utf8.Of(key, nameof(key));
                return new(thorp_json_get(Raw, text));
            }
        }

        public int AsInt(int fallback = 0) => checked((int)AsScaled(1, fallback));

        /// <summary>The number times <paramref name="scale"/>, rounded alike on every machine.</summary>
        public long AsScaled(long scale, long fallback = 0)
        {
            long value = Is(THORP_JSON_NUMBER, "a number") ? thorp_json_scaled(Raw, scale, long.MinValue) : fallback;
            return value != long.MinValue || !Exists ? value : throw new OverflowException($"{Place} is too large.");
        }

        public bool AsBool(bool fallback = false) =>
            Exists ? thorp_json_type(Raw) != THORP_JSON_FALSE && Is(THORP_JSON_TRUE, "true or false") : fallback;

        public string? AsString(string? fallback = null) =>
            Is(THORP_JSON_STRING, "text") ? Utf8.Read(thorp_json_text(Raw)) : fallback;

        private string Place => $"{Utf8.Read(thorp_json_file(Raw))}:{thorp_json_line(Raw)}: \"{Key}\"";

        private bool Is(int type, string expected) =>
            Exists && (thorp_json_type(Raw) == type ? true : throw new InvalidCastException($"{Place} must be {expected}."));

        /// <summary>As compact JSON.</summary>
        public override string ToString()
        {
            using OwnedBytes text = default;
            thorp_error error;
            ThorpException.Check(thorp_json_write(null, Raw, &text.Raw, &error), &error);
            return text.ToString();
        }
    }
}
