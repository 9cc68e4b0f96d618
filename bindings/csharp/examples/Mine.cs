// The first game of docs/getting-started.md, whose mine.json it reads.
using System.IO;
using Thorp;

namespace Examples
{
    public static class Mine
    {
        public static void Play(string contentPath, TextWriter output)
        {
            using Rules rules = new Rules().AddAction<byte>("Dig", start: Dig, wake: Dig).AddPath(contentPath);
            byte[] grid =
            {
                1, 1, 1, 1, 2, 2, 2, 2, 2, 2,
                1, 1, 1, 1, 2, 2, 2, 2, 2, 2,
                1, 1, 1, 1, 2, 2, 2, 2, 2, 2,
            };
            using var world = new World(rules, width: 10, height: 3, grid);
            world.Place("larder", at: (0, 0), stock: new[] { ("pie", 3) });
            world.Spawn(at: (1, 1), id: "nils", needs: new[] { ("FOOD", 75.0) });
            for (int x = 4; x <= 6; x++)
            {
                world.PostJob("dig", at: (x, 1));
            }

            Watch(world, 3, output);
            using var loaded = World.Load(rules, world.Save());
            Watch(world, 12, output);
            Watch(world, 25, output);
            loaded.Step(60 * 37);
            output.WriteLine(loaded.Digest() == world.Digest() ? "same digest" : "different");
        }

        private static ActionResult Dig(ActionCall action, ref byte swings)
        {
            if (swings++ < action.Parameters["swings"].AsInt(1))
            {
                return ActionResult.Wait(60);
            }
            action.World.Paint(action.World[action.Job].Area, "floor");
            return ActionResult.Pass;
        }

        private static void Watch(World world, int seconds, TextWriter output)
        {
            world.Step(60 * seconds);
            foreach (WorldEvent happened in world.Events())
            {
                if (happened.Code == EventCode.JobDone)
                {
                    output.WriteLine($"dug out {happened.At}");
                }
            }
            foreach (Id gnome in world.All(EntityKind.Creature))
            {
                string? goal = world.Rules.Goals[world[gnome].Goal];
                output.WriteLine($"{world.Label(gnome)} is {(goal == null ? "idle" : world.Rules.Goals.Text(goal))}");
            }
        }
    }
}
