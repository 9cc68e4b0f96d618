// The names of one section of the content.
#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Turns the numbers in records into names, and back. Numbers count from 1; 0 is none.</summary>
    public sealed unsafe class Section : IEnumerable<string>
    {
        private readonly Rules rules;
        private readonly string title;
        private readonly List<string> names = new();
        private readonly Dictionary<string, int> numbers = new(StringComparer.Ordinal);

        internal Section(Rules rules, string title)
        {
            (this.rules, this.title) = (rules, title);
            using var use = rules.Use();
            using var section = Utf8.Of(title, nameof(title));
            while (Utf8.Read(thorp_rules_name(use, section, names.Count + 1)) is string name)
            {
                names.Add(name);
                numbers[name] = names.Count;
            }
        }

        /// <summary>Of "items", this includes the tags.</summary>
        public int Count => names.Count;

        /// <summary>Null for 0.</summary>
        public string? this[int number] => number == 0 ? null : names[number - 1];

        /// <exception cref="ThorpException">There is no such name.</exception>
        public int this[string name] => Find(name) is var number and > 0 ? number : throw Unknown(name);

        /// <summary>0 if there is no such name.</summary>
        public int Find(string name)
        {
            if (numbers.TryGetValue(name, out int number))
            {
                return number;
            }
            using var use = rules.Use();
            using var section = Utf8.Of(title, nameof(title));
            using var text = Utf8.Of(name, nameof(name));
            return thorp_rules_find(use, section, text);
        }

        /// <summary>What to show a player for it, in a language such as "pt-BR".</summary>
        public string Text(string name, string language = "en")
        {
            using var use = rules.Use();
            using var section = Utf8.Of(title, nameof(title));
            using var text = Utf8.Of(name, nameof(name));
            using var tongue = Utf8.Of(language, nameof(language));
            return Utf8.Read(thorp_rules_text(use, tongue, section, text)) ?? throw Unknown(name);
        }

        /// <summary>Its definition as JSON, with the defaults filled in.</summary>
        public string Definition(string name)
        {
            using var use = rules.Use();
            using var section = Utf8.Of(title, nameof(title));
            return new JsonView(thorp_rules_resolved(use, section, this[name])).ToString();
        }

        public IEnumerator<string> GetEnumerator() => names.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private ThorpException Unknown(string name)
        {
            string? nearest = names.Where(n => Distance(n, name) <= 2).OrderBy(n => Distance(n, name)).FirstOrDefault();
            string hint = nearest == null ? "." : $"; did you mean \"{nearest}\"?";
            return new ThorpException(ResultCode.NotFound, $"There is no \"{name}\" in \"{title}\"{hint}");
        }

        private static int Distance(string first, string second)
        {
            using var a = Utf8.Of(first, nameof(first));
            using var b = Utf8.Of(second, nameof(second));
            return thorp_text_distance(a, b);
        }
    }
}
