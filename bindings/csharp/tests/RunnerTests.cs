// The runner, with views that only remember what they are told.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Thorp.Tests
{
    internal static class RunnerTests
    {
        private sealed class View
        {
            public float X;
            public float Y;
            public int Updates;
            public bool Hidden;

            public View() => Made++;

            public static int Made { get; private set; }
        }

        private static Runner<View> Watch(World world) => new(world, _ => new View(),
            (view, x, y, _) => (view.X, view.Y, view.Updates) = (x, y, view.Updates + 1),
            view => view.Hidden = !view.Hidden);

        private static View ViewOf(Runner<View> runner, Id id) =>
            runner.TryGetView(id, out View view) ? view : throw new KeyNotFoundException();

        public static void TheFrameRateChangesNothingInTheWorld()
        {
            using var rules = Rules.Stock();
            using var plain = new World(rules);
            plain.Step(360);
            foreach (int rate in new[] { 8, 32, 256 })
            {
                using var world = new World(rules);
                using Runner<View> runner = Watch(world);
                runner.Speed = 3;
                for (int frame = 0; frame < 2 * rate; frame++)
                {
                    runner.Update(1.0 / rate);
                }
                Check.Equal(plain.Digest(), world.Digest());
                runner.Update(3600);
                Check.Equal(360 + 45, world.Tick);
            }
        }

        public static void AWalkerMovesEvenlyBetweenTicksAndAMovedOneJumps()
        {
            foreach (int rate in new[] { 25, 144, 1000 })
            {
                using World world = Game.Open();
                using Runner<View> runner = Watch(world);
                Id ada = world.Spawn((1, 1));
                world.Order(ada, "Go", to: (39, 1));
                var places = new List<float>();
                for (int frame = 0; frame < 2 * rate; frame++)
                {
                    runner.Update(1.0 / rate);
                    places.Add(ViewOf(runner, ada).X);
                }
                float[] strides = places.Skip(rate).Zip(places.Skip(rate - 1), (now, before) => now - before).ToArray();
                Check.That(strides.Min() > 0 && strides.Max() < 1.25 * strides.Min(), $"{strides.Min()} to {strides.Max()}");
                world.Move(ada, (30, 10));
                runner.Update(0);
                Check.Equal((30.5f, 10.5f), (ViewOf(runner, ada).X, ViewOf(runner, ada).Y));
            }
        }

        public static void AWalkerComesToRestOnItsCell()
        {
            using World world = Game.Open();
            using Runner<View> runner = Watch(world);
            Id ada = world.Spawn((1, 1));
            world.Order(ada, "Go", to: (3, 1));
            for (int frame = 0; frame < 500; frame++)
            {
                runner.Update(0.01);
            }
            int updates = ViewOf(runner, ada).Updates;
            runner.Update(0.1);
            Check.Equal((3.5f, updates), (ViewOf(runner, ada).X, ViewOf(runner, ada).Updates));
        }

        public static void ViewsAppearAndVanishOnceEvenWhilePaused()
        {
            using World world = Game.Open();
            Runner<View> runner = Watch(world);
            runner.Speed = 0;
            Id crate = world.Place("crate", (30, 5));
            Id ada = world.Spawn((1, 1));
            runner.Update(1);
            (View ofCrate, View ofAda) = (ViewOf(runner, crate), ViewOf(runner, ada));
            runner.Sight = (0, 0, 10, 10);
            runner.Update(1);
            Check.That(ofCrate.Hidden && !ofAda.Hidden && world.Tick == 0);
            runner.Sight = world.Bounds;
            world.Remove(ada);
            runner.Update(1);
            View again = ViewOf(runner, crate);
            Check.That(ofAda.Hidden && again != ofCrate && again.Updates == 1 && !runner.TryGetView(ada, out _));
            runner.Dispose();
            runner.Dispose();
            Check.That(again.Hidden && ofCrate.Hidden);
            Check.Throws<ObjectDisposedException>(() => runner.Update(0));
        }

        public static void EventsAndTerrainArriveOnceWhoeverPaints()
        {
            using World world = Game.Acting(new Rules().AddAction("Act", action =>
            {
                action.World.Paint(new Cell(7, 7), "hull");
                return ActionResult.Pass;
            }));
            using Runner<View> runner = Watch(world);
            var cells = new List<(Cell, int)>();
            var heard = new List<string?>();
            runner.TerrainChanged += (cell, terrain) => cells.Add((cell, terrain));
            runner.Happened += happened => heard.Add(happened.Name);
            runner.Update(0);
            Check.Equal(40 * 20, cells.Count);
            cells.Clear();
            world.Paint(new Cell(5, 5), "hull");
            for (int frame = 0; frame < 20; frame++)
            {
                runner.Update(0.007);
            }
            Check.Equal("(5,5, 2) (7,7, 2)", string.Join(" ", cells));
            Check.Equal("spawn order hull paint hull paint", string.Join(" ", heard));
        }

        public static void APointGivesTheWhyOfWhoeverStandsThere()
        {
            using var rules = Rules.Stock();
            using var world = new World(rules, scenario: "{\"map\": {\"size\": [32, 32]}}");
            using Runner<View> runner = Watch(world);
            Id ada = world.Spawn((4, 4), name: "Ada Reed");
            runner.Update(0.05);
            Check.Equal($"Ada Reed\n{world.Why(ada)}", runner.Why(4.3f, 4.6f));
            Check.Equal("", runner.Why(20, 20));
        }

        public static void AFrameAllocatesNothingUnlessAViewAppears()
        {
            static ActionResult Act(ActionCall action, ref int _)
            {
                action.World.AddAttribute("skill", action.Random(2) + action.Parameters["none"].AsInt(), action.Creature);
                return action.WalkTo((action.Random(10), action.Random(10)));
            }
            using World game = Game.Acting(new Rules().AddAction<int>("Act", Act, Act));
            using var rules = Rules.Stock();
            using var town = new World(rules);
            using var batch = new Batch();
            using Runner<View> ofGame = Watch(game), ofTown = Watch(town);
            Id ada = game.Find("ada");
            long heard = 0;
            ofGame.Happened += happened => heard += happened.Type.Length;
            ofGame.TerrainChanged += (_, terrain) => heard += terrain;
            ofGame.Speed = 5;
            long Frames(int count)
            {
                long allocated = 0;
                for (int frame = 0; frame < count; frame++)
                {
                    (long before, int views) = (GC.GetAllocatedBytesForCurrentThread(), View.Made);
                    batch.Reset();
                    batch.Paint(new Cell(30, 15), frame % 2 == 0 ? "hull" : "deck");
                    game.Run(batch);
                    game.SetNeed("ada", "FOOD", 50);
                    ofGame.Update(1 / 60.0);
                    ofTown.Update(1 / 60.0);
                    heard += town.Poses().Length + town.Stock("log") + town.Inventory().Length + (long)game.Need("FOOD", ada)!;
                    foreach (Id id in town.All(EntityKind.Creature))
                    {
                        heard += town.Name(id)?.Length ?? 0;
                    }
                    allocated += View.Made == views ? GC.GetAllocatedBytesForCurrentThread() - before : 0;
                }
                return allocated;
            }
            Check.That(Frames(100) > 0);
            int skill = game.Attribute("skill", ada);
            int made = View.Made;
            Check.Equal(0, Frames(300));
            Check.That(View.Made - made < 30, "too few frames were counted");
            Check.That(game.Attribute("skill", ada) > skill);
        }
    }
}
