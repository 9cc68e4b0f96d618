// A world's answers in words and in JSON. These allocate, so ask when a player does.
#nullable enable
using System.Text;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public sealed unsafe partial class World
    {
        private static readonly string[] WhyOrder = { "running", "ready", "blocked" };

        private delegate ResultCode Report(thorp_world* world, thorp_bytes* json, thorp_error* error);

        /// <summary>The town's summary as JSON: what <c>thorp run --json</c> prints.</summary>
        public string Summary() => Ask((world, json, error) => thorp_world_summary(world, json, error));

        /// <summary>The part of the summary that costs the same in a town of any size.</summary>
        public string Overview() => Ask((world, json, error) => thorp_world_overview(world, json, error));

        /// <summary>Notable events, statistics, warnings and achievements, as JSON.</summary>
        public string Chronicle() => Ask((world, json, error) => thorp_world_chronicle(world, json, error));

        /// <summary>Why an entity is as it is, or why a creature died, as JSON.</summary>
        public string Explain(Id id) => Ask((world, json, error) => thorp_world_explain(world, id, json, error));

        /// <summary>
        /// The same for a player, a line each: what a creature is doing and what it would do if it could, how the jobs of
        /// a building stand, or why someone died.
        /// </summary>
        public string Why(Id id, string language = "en")
        {
            using var tongue = Utf8.Of(language, nameof(language));
            using var access = Enter(Intent.Whole);
            thorp_bytes answer;
            thorp_json* root;
            thorp_error error;
            ThorpException.Check(thorp_world_explain(access, id, &answer, &error), &error);
            ThorpException.Check(thorp_json_take(&answer, &root, &error), &error);
            try
            {
                var whole = new JsonView(root);
                var telling = new thorp_telling_def { size = (uint)sizeof(thorp_telling_def), language = tongue };
                telling.about = whole["sex"].AsString() switch
                {
                    "female" => THORP_ABOUT_HER,
                    "male" => THORP_ABOUT_HIM,
                    _ => THORP_ABOUT_IT,
                };
                return Tell(whole, &telling, language);
            }
            finally
            {
                thorp_json_destroy(root);
            }
        }

        private string Tell(JsonView whole, thorp_telling_def* telling, string language)
        {
            var lines = new StringBuilder();
            string? cause = whole["cause"].AsString();
            AddLine(lines, cause == null ? null : Rules.Causes.Text(cause, language), whole, telling);
            foreach (string state in WhyOrder)
            {
                for (int i = 0; i < whole["goals"].Count; i++)
                {
                    JsonView goal = whole["goals"][i];
                    // A goal without a priority is not wanted at present, and there are dozens.
                    if (goal["state"].AsString() == state && (state == "running" || goal["priority"].Exists))
                    {
                        AddLine(lines, Rules.Goals.Text(goal["goal"].AsString()!, language), goal, telling);
                    }
                }
            }
            for (int i = 0; i < whole["jobs"].Count; i++)
            {
                JsonView job = whole["jobs"][i];
                AddLine(lines, Rules.Jobs.Text(job["job"].AsString()!, language), job, telling);
            }
            return lines.ToString().TrimEnd();
        }

        private void AddLine(StringBuilder lines, string? title, JsonView part, thorp_telling_def* telling)
        {
            if (part["because"].Exists)
            {
                using OwnedBytes said = default;
                thorp_error error;
                ThorpException.Check(thorp_reason_say(raw, part["because"].Raw, telling, &said.Raw, &error), &error);
                lines.Append(title == null ? "" : title + ": ").Append(said.ToString()).Append('\n');
            }
        }

        private string Ask(Report report)
        {
            using var access = Enter(Intent.Whole);
            using OwnedBytes json = default;
            thorp_error error;
            ThorpException.Check(report(access, &json.Raw, &error), &error);
            return json.ToString();
        }
    }
}
