// Each mistake gives an ordinary exception, and none a crash.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Thorp.Tests
{
    internal static class MistakeTests
    {
        public static void EveryCallOnADisposedWorldThrows()
        {
            World world = Game.Open();
            Id ada = world.Spawn((1, 1));
            world.Dispose();
            world.Dispose();
            using var batch = new Batch();
            using var rules = new Rules();
            object? Sample(Type type) => type == typeof(string) ? "x" : type == typeof(Id) ? ada : type == typeof(Batch) ? batch
                : type == typeof(Rules) ? rules : type.IsValueType ? Activator.CreateInstance(type) : null;
            int tried = 0;
            foreach (MethodInfo method in typeof(World).GetMethods(BindingFlags.Public | BindingFlags.Instance))
            {
                Type[] types = method.GetParameters().Select(p => p.ParameterType).ToArray();
                // Reflection cannot pass spans.
                if (method.DeclaringType != typeof(object) && method.Name is not ("Dispose" or "All" or "get_Rules")
                    && !types.Append(method.ReturnType).Any(type => type.IsByRef || type.Name.Contains("Span")))
                {
                    var thrown = Check.Throws<TargetInvocationException>(() => method.Invoke(world, types.Select(Sample).ToArray()));
                    Check.That(thrown.InnerException is ObjectDisposedException, $"{method.Name}: {thrown.InnerException}");
                    tried++;
                }
            }
            Check.That(tried > 50);
            Check.Throws<ObjectDisposedException>(() => world.Poses());
            Check.Throws<ObjectDisposedException>(() => world.Events());
            Check.Throws<ObjectDisposedException>(() => world.Spawn((1, 1)));
            Check.Throws<ObjectDisposedException>(() => _ = world.All(EntityKind.Creature).Count());
        }

        public static void RulesLastAsLongAsTheirWorlds()
        {
            World world = Game.Open(); // which disposes of the rules
            Rules rules = world.Rules;
            Check.Equal("crew", world.TypeName(world[world.Spawn((1, 1))]));
            world.Dispose();
            Check.Throws<ObjectDisposedException>(() => new World(rules).Dispose());
            Check.Throws<ObjectDisposedException>(() => _ = rules.Fingerprint);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference Forgotten()
        {
            World? world = null;
            world = Game.Acting(new Rules().AddAction("Act", _ => ActionResult.Wait(1 + (int)world!.Tick)));
            world.Step(5);
            return new WeakReference(world);
        }

        public static void ForgottenWorldsAreCollectedEvenIfTheirCallbacksHoldThem()
        {
            WeakReference[] worlds = Enumerable.Range(0, 20).Select(_ => Forgotten()).ToArray();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Check.That(worlds.Count(world => world.IsAlive) < 10); // Mono's stack may seem to hold a few
        }

        public static void AStaleIdIsNotFound()
        {
            using World world = Game.Open();
            Id gone = world.Spawn((1, 1));
            world.Remove(gone);
            world.Spawn((1, 1));
            foreach (Id id in new[] { gone, default, new Id(ulong.MaxValue), new Id(1UL << 40 | 3) })
            {
                Check.That(!world.Exists(id));
                foreach (Action read in new Action[]
                {
                    () => _ = world[id], () => world.Need("FOOD", id), () => world.Stock("ration", id), () => world.Name(id),
                    () => world.Attribute("skill", id), () => world.Inventory(id), () => world.Job(id), () => world.Why(id),
                })
                {
                    Check.Equal(ResultCode.NotFound, Check.Throws<ThorpException>(read).Code);
                }
                Check.Equal(ResultCode.Refused, Check.Throws<ThorpException>(() => world.SetAttribute("skill", 1, id)).Code);
            }
            Check.Equal(0, world.Attribute("skill"));
        }

        public static void WrongTypesNamesAndValuesAreNamed()
        {
            using World world = Game.Open();
            Id crate = world.Place("crate", (5, 5));
            Check.Throws<ArgumentException>(() => world.Need("FOOD", crate), "is a Building, not a Creature");
            Check.Throws<ThorpException>(() => world.Move(crate, (1, 1)), "building");
            Check.Throws<ThorpException>(() => world.Stock("raton"), "did you mean \"ration\"?");
            Check.Throws<ThorpException>(() => world.Place("crat", (1, 1)), "did you mean \"crate\"?");
            Check.Throws<ArgumentNullException>(() => world.Place(null!, (1, 1)));
            Check.Throws<ArgumentNullException>(() => world.SetStatus("wet", (string)null!));
            Check.Throws<ArgumentException>(() => world.Spawn((1, 1), id: "a\0b"), "zero character");
            Check.Throws<ArgumentOutOfRangeException>(() => world.SetStatus("wet", hours: double.NaN));
            Check.Throws<ArgumentException>(() => world.CopyTerrain(world.Bounds, new byte[5]));
            Check.Throws<ArgumentException>(() => world.TerrainChanges(new byte[5]));
            Check.Throws<ArgumentException>(() => new World(world.Rules, 9, 9, new byte[5]).Dispose());
            Check.Throws<ArgumentException>(() => world.Rules.Section("item"));
            Check.Throws<ThorpException>(() => world.Step(-1), "runs forward");
            Check.Throws<ThorpException>(() => new World(world.Rules, scenario: "").Dispose());
            Check.Equal(EntityKind.Creature, world.Spawn((1, 1)).Kind);
            world.Audit();
        }

        public static void BadContentAndDamagedSavesSayWhy()
        {
            using Rules rules = new Rules().AddFile("bad.json", "{\"kinds\": [{\"name\": \"a\", \"needs\": [\"X\", \"Y\"]}]}");
            Check.Throws<ThorpException>(() => rules.Finish(), "bad.json:1:");
            Check.Throws<ThorpException>(() => new World(rules).Dispose(), "bad.json:1:");
            Check.Equal(2, rules.Diagnostics().Count(d => d.IsError));
            using World world = Game.Open();
            foreach (byte[] save in new[] { world.Save(), world.Save(compressed: false) })
            {
                Check.Equal(ResultCode.Damaged, Check.Throws<ThorpException>(() => World.Load(world.Rules, save.AsSpan(0, 99))).Code);
            }
            Check.Throws<ThorpException>(() => World.Load(world.Rules, Array.Empty<byte>()));
            File.WriteAllText("letter.txt", "Dear diary");
            Check.Equal(ResultCode.Occupied, Check.Throws<ThorpException>(() => world.Save("letter.txt")).Code);
        }

        public static void AnExceptionInAnActionComesOutOfTheStepAndTheWorldGoesOn()
        {
            using World world = Game.Acting(new Rules().AddAction("Act", _ => throw new FormatException("mine")));
            FormatException thrown = Check.Throws<FormatException>(() => world.Step(10), "mine");
            Check.Contains(nameof(AnExceptionInAnActionComesOutOfTheStepAndTheWorldGoesOn) + ">", thrown.StackTrace);
            Check.Equal(10, world.Tick);
            world.Step(10);
            world.Audit();
        }

        public static void SoDoesOneInAnyOtherCallback()
        {
            int asked = 0;
            using World asking = Game.Asking(new Rules().AddCondition("IF", condition =>
                condition.World.Tick > 0 ? throw new FormatException($"call {++asked} at {condition.World.Tick}") : false));
            Check.Throws<FormatException>(() => asking.Step(1000), "call 1 at");
            Check.That(asked > 1);
            Check.Throws<FormatException>(() => asking.Why(asking.Find("ada")));
            Check.Throws<FormatException>(() => asking.Spawn((2, 2)));

            using World acting = Game.Acting(new Rules()
                .AddAction("Act", _ => ActionResult.Wait(99), cancel: action => action.Parameters["word"].AsInt())
                .AddCommand("run", run: _ => throw new FormatException()).AddCommand("check", check: _ => throw new FormatException()));
            acting.Step(5);
            Check.Throws<InvalidCastException>(() => acting.Remove("ada"), "\"word\" must be a number");
            Check.Throws<FormatException>(() => acting.Custom("run"));
            Check.Throws<FormatException>(() => acting.Custom("check"));
            acting.Audit();

            using World scoring = Game.Open(new Rules().AddScore("Taste", (_, _, _) => throw new FormatException()),
                "{'jobs': [{'name': 'mop', 'score': {'host': 'Taste'}}]}");
            scoring.Spawn((1, 1));
            scoring.PostJob("mop", at: (3, 1));
            Check.Throws<FormatException>(() => scoring.Step(5));
        }

        public static void ACallbackCannotPullItsWorldFromUnderTheEngine()
        {
            foreach (Action<World> misuse in new Action<World>[] { w => w.Dispose(), w => w.Step(), w => w.Save(), w => w.Why(w.Find("ada")) })
            {
                using World world = Game.Acting(new Rules().AddAction("Act", action =>
                {
                    misuse(action.World);
                    return ActionResult.Pass;
                }));
                Check.Throws<InvalidOperationException>(() => world.Step(5), "A callback cannot");
                world.Audit();
            }
            bool armed = false;
            using World asking = Game.Asking(new Rules().AddCondition("IF", condition => armed && condition.World.Remove(condition.Subject).IsNone));
            armed = true;
            Check.Throws<InvalidOperationException>(() => asking.Explain(asking.Find("ada")), "may only read");
            Check.Throws<InvalidOperationException>(() => new World(asking.Rules,
                scenario: "{\"map\": {\"size\": [8, 8]}, \"creatures\": [{\"at\": [5, 6]}]}").Dispose(), "may only read");
        }

        public static void NorItsBatchAndNorCanItRecurseForEver()
        {
            using var batch = new Batch();
            using World world = Game.Open(new Rules().AddCommand("drop", _ => batch.Dispose()));
            batch.Custom("drop");
            Check.Throws<InvalidOperationException>(() => world.Run(batch), "The batch is running");
            batch.Reset();
            Check.Throws<ArgumentOutOfRangeException>(() => batch.Made(0));

            using World looping = Game.Open(new Rules().AddCommand("echo", check: command =>
            {
                using var inner = new Batch();
                return command.World.Preview(inner, inner.Custom("echo"));
            }));
            Check.Throws<InvalidOperationException>(() => looping.Custom("echo"), "set each other off");
        }

        public static void ASecondThreadIsTurnedAwayWhileTheFirstIsInside()
        {
            Exception? seen = null;
            using World world = Game.Acting(new Rules().AddAction("Act", action =>
            {
                World shared = action.World;
                var other = new Thread(() => seen = Check.Throws<InvalidOperationException>(shared.Dispose));
                other.Start();
                other.Join();
                return ActionResult.Pass;
            }));
            var stepper = new Thread(() => world.Step(5));
            stepper.Start();
            stepper.Join();
            Check.Contains("Another thread", seen?.Message);
            Check.Equal(5, world.Tick);
        }
    }
}
