// Actions, conditions, scores and commands that are written in C#.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Thorp.Tests
{
    internal static class CallbackTests
    {
        private static ActionResult Practise(ActionCall action, ref int bouts)
        {
            action.World.AddAttribute("skill", action.Random(1000) * 1000 + action.Random(1000), action.Creature);
            return ++bouts < 5 ? ActionResult.Wait(10) : ActionResult.Pass;
        }

        public static void StateAndRandomNumbersGoOnAlikeAfterASave()
        {
            using World world = Game.Acting(new Rules().AddAction<int>("Act", Practise, Practise));
            using World otherSeed = Game.Acting(new Rules().AddAction<int>("Act", Practise, Practise), seed: 2);
            Id ada = world.Find("ada");
            world.Step(5);
            otherSeed.Step(5);
            int first = world.Attribute("skill", ada);
            Check.That(first / 1000 != first % 1000 && first != otherSeed.Attribute("skill", ada));
            using var loaded = World.Load(world.Rules, world.Save());
            GC.Collect();
            world.Step(100);
            loaded.Step(100);
            Check.Equal(world.Digest(), loaded.Digest());
            Check.That(loaded.Attribute("skill", ada) > first && loaded[ada].Goal == 0);
        }

        public static void AnActionWalksIntoRangeAndClaimsForTheStepsAfterIt()
        {
            var stopped = new List<Cell>();
            ActionResult Reserve(ActionCall action)
            {
                Id crate = action.World.Find("crate");
                stopped.Add(action.World[action.Creature].At);
                int ration = action.World.Rules.Items["ration"];
                Check.That(!action.TryClaim("source", Claim.Goods(crate, ration, 9)));
                Check.That(action.TryClaim("source", Claim.Goods(crate, ration, 2)));
                Check.Equal(2, action.World.Slot(action.Creature, "source")?.Amount);
                return ActionResult.Pass;
            }
            using World world = Game.Acting(new Rules().AddAction("Act", action => action.WalkTo((20, 1), within: 3), Reserve),
                ", 'go', 'pick_up'");
            world.Place("crate", (30, 9), id: "crate", stock: new[] { ("ration", 5) });
            world.Step(3000);
            Check.Equal(new Cell(17, 1), stopped.Single());
            Check.Equal(2, world.Stock("ration", world.Find("ada")));
        }

        public static void AConditionGatesAGoalAndGivesItsReason()
        {
            using World world = Game.Asking(new Rules().AddCondition("IF", condition => condition.Answer(
                condition.World.Attribute("skill") >= condition.Parameters["least"].AsInt(), "the café is shut")));
            Id ada = world.Find("ada");
            world.Step(500);
            Check.Contains("the café is shut", world.Explain(ada));
            Check.Equal(0, world[ada].Goal);
            world.SetAttribute("skill", 2);
            world.Step(500);
            Check.Equal("Rest", world.Rules.Goals[world[ada].Goal]);
            world.Audit();
        }

        public static void AScoreKeepsACreatureFromAJob()
        {
            using World world = Game.Open(new Rules().AddScore("Taste", (seen, _, job) => seen[job].At.X < 10 ? null : 0),
                "{'jobs': [{'name': 'mop', 'hours': 0.1, 'score': {'host': 'Taste'}}]}");
            Id ada = world.Spawn((1, 1));
            world.PostJob("mop", at: (3, 1));
            Id far = world.PostJob("mop", at: (20, 1));
            world.Step(5);
            Check.Equal(far, world.JobOf(ada));
        }

        public static void ACommandOfTheHostIsCheckedAndMayGiveOthers()
        {
            using World world = Game.Open(new Rules().AddCommand("train",
                run: command => command.World.AddAttribute("skill", command.Payload[0], command.Target),
                check: command => command.Payload.Length == 1 ? null : "it takes one byte"));
            Id ada = world.Spawn((1, 1));
            world.Custom("train", ada, new byte[] { 200 });
            Check.Equal(200, world.Attribute("skill", ada));
            Check.Throws<ThorpException>(() => world.Custom("train", ada), "Cannot train: it takes one byte.");
        }

        public static void AWorldThatIsBeingFoundedIsLentForOneCall()
        {
            World? lent = null;
            Cell at = default;
            using World first = Game.Asking(new Rules().AddCondition("IF", condition =>
            {
                lent = condition.World;
                at = condition.World[condition.Subject].At;
                return false;
            }));
            using var world = new World(first.Rules, scenario: "{\"map\": {\"size\": [8, 8]}, \"creatures\": [{\"at\": [5, 6]}]}");
            Check.Equal(new Cell(5, 6), at);
            Check.Throws<ObjectDisposedException>(() => lent!.Poses());
        }
    }
}
