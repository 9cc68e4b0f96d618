// Runs the tests against an installed package. Usage: Tests FOLDER, which bindings/csharp/test has filled;
// or Tests --bench SAVE TURNS.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Thorp.Tests
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments[0] == "--bench")
            {
                Benchmark.Run(arguments[1], int.Parse(arguments[2], CultureInfo.InvariantCulture));
                return 0;
            }
            Environment.CurrentDirectory = arguments[0];
            var (passed, failed) = (0, 0);
            foreach (Type group in new[] { typeof(WorldTests), typeof(CallbackTests), typeof(MistakeTests), typeof(RunnerTests) })
            {
                foreach (MethodInfo test in group.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    try
                    {
                        ((Action)test.CreateDelegate(typeof(Action)))();
                        passed++;
                    }
                    catch (Exception failure)
                    {
                        Console.WriteLine($"FAILED {group.Name}.{test.Name}: {failure}");
                        failed++;
                    }
                }
            }
            Console.WriteLine($"{passed} tests passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }
    }

    internal static class Check
    {
        public static void Equal<T>(T expected, T actual) =>
            That(EqualityComparer<T>.Default.Equals(expected, actual), $"expected <{expected}>, not <{actual}>");

        public static void Contains(string part, string? whole) =>
            That(whole?.Contains(part, StringComparison.Ordinal) == true, $"expected <{part}> in <{whole}>");

        public static T Throws<T>(Action action, string part = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown) when (thrown.GetType() == typeof(T) || !thrown.GetType().IsVisible)
            {
                Contains(part, thrown.Message);
                return thrown;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        public static void That(bool holds, string failure = "it does not hold")
        {
            if (!holds)
            {
                throw new InvalidOperationException(failure);
            }
        }
    }

    /// <summary>A small game. Its JSON is written with single quotes.</summary>
    internal static class Game
    {
        private const string Content = @"{
            'terrain': [{'name': 'deck'}, {'name': 'hull', 'blocks': true}],
            'attributes': [{'name': 'skill'}], 'statuses': [{'name': 'wet'}], 'needs': [{'name': 'FOOD'}],
            'items': [{'name': 'ration'}], 'kinds': [{'name': 'crew', 'townsfolk': true, 'needs': ['FOOD']}],
            'buildings': [{'name': 'crate', 'storage': {'capacity': 100, 'shared': true}}],
            'jobs': [{'name': 'sweep', 'hours': 0.1}],
            'goals': [{'name': 'Go', 'steps': ['go']},
                      {'name': 'Work', 'selectors': {'priority': 'JOB_NORMAL'}, 'steps': ['find_job', 'go', 'work']}]}";

        public static World Open(Rules? added = null, string mod = "{}", ulong seed = 1)
        {
            using Rules rules = (added ?? new Rules()).AddFile("game.json", Content.Replace('\'', '"'))
                .BeginMod("mod").AddFile("mod.json", mod.Replace('\'', '"'));
            return new World(rules, seed, "{\"map\": {\"size\": [40, 20]}}");
        }

        /// <summary>With "ada", who is about to do the action "Act".</summary>
        public static World Acting(Rules added, string after = "", ulong seed = 1)
        {
            World world = Open(added, "{'goals': [{'name': 'Act', 'steps': [{'do': 'Act', 'word': 'x'}" + after + "]}]}", seed);
            world.Order(world.Spawn((1, 1), id: "ada"), "Act");
            return world;
        }

        /// <summary>With "ada", who has a goal whose condition is "IF".</summary>
        public static World Asking(Rules added)
        {
            World world = Open(added, @"{'goals': [{'name': 'Rest', 'steps': [{'do': 'wait', 'hours': 0.1}],
                'selectors': {'priority': 'HIGHEST', 'conditions': {'type': 'IF', 'least': 2}}}]}");
            world.Spawn((1, 1), id: "ada");
            return world;
        }
    }
}
