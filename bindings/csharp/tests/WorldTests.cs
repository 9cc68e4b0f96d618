// Worlds, commands and queries, and their agreement with C.
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Thorp.Tests
{
    internal static class WorldTests
    {
        private const int Ticks = 20000; // as bindings/csharp/test runs the command line
        private static readonly string[] Coat = { "coat" };

        public static void StructsHaveTheSizesOfC()
        {
            foreach ((string name, int inC, int inCSharp) in Layouts.Sizes)
            {
                Check.Equal((name, inC), (name, inCSharp));
            }
        }

        public static void TheStockTownHasTheDigestOfCAndTheyExchangeSaves()
        {
            using var rules = Rules.Stock();
            using var world = new World(rules);
            world.Step(Ticks);
            Check.Contains($"\"digest\":\"{world.Digest():x16}\"", File.ReadAllText("from-c.json"));
            using var loaded = World.Load(rules, "from-c.thorp");
            Check.Equal(world.Digest(), loaded.Digest());
            world.Save("für-c.thorp", replace: true);
            using Rules carried = new Rules().AddSave(File.ReadAllBytes("from-c.thorp"));
            Check.Equal(rules.Fingerprint, carried.Fingerprint);
        }

        public static void TheStewardPlaysAsInCAndNoEventIsLostBetweenItsTurns()
        {
            using var rules = Rules.Stock();
            using var whole = new World(rules) { HasSteward = true };
            using var pieces = new World(rules) { HasSteward = true };
            whole.Step(Ticks);
            int heard = 0;
            for (int tick = 0; tick < Ticks; tick += 100)
            {
                pieces.Step(100);
                heard += pieces.Events().Length;
            }
            Check.Contains($"\"digest\":\"{whole.Digest():x16}\"", File.ReadAllText("steward.json"));
            Check.Equal(whole.Digest(), pieces.Digest());
            Check.That(heard > 0 && heard == whole.Events().Length);
        }

        public static void ADelveIsDugAndReadFloorByFloor()
        {
            using var rules = Rules.Delve();
            using var world = new World(rules, scenario: "{\"map\": {\"size\": [16, 16], \"floors\": 3}, \"start\": {\"hour\": 9}}");
            Id miner = world.Spawn((4, 4));
            var known = new byte[16 * 16];
            Check.Equal(known.Length, world.TerrainChanges(known, floor: 1).Length);
            world.Dig((5, 4, 1, 1), into: "stairs");
            world.Dig((5, 4, 1, 1, 1), into: "stairs");
            world.Dig(new Area(6, 4, 2, 1, floor: 1));
            world.Step(3000);
            Cell last = world.Events().ToArray().Last(each => each.Code == EventCode.Dug).At;
            Check.Equal((7, 4, 1, "cave_floor"), (last.X, last.Y, last.Floor, rules.Terrain[world.Terrain(last)]));
            Check.Equal("5,4 on floor 1", world.TerrainChanges(known, floor: 1)[0].ToString());

            Area deep = world.Bounds.OnFloor(2);
            world.Paint((2, 2, 3, 1, 2), "cave_floor");
            world.Move(miner, (2, 2, 2));
            Check.Equal((2.5f, 2, false), (world.Poses()[0].Y, world.View(deep)[0].At.Floor, world[miner].Downed));
            world.PlaceStructure("bed", (3, 2, 1, 1, 2));
            Id zone = world.Zone(rect: (4, 2, 1, 1, 2), purpose: ZonePurpose.Area);
            world.AddStock(new[] { ("bed", 1) }, miner, quality: 3);
            Check.That(world.Lots(miner).ToArray().Any(lot => lot.Item == rules.Items["bed"] && lot.Quality == 3));
            world.Step();
            Check.Equal((Layer.Furniture, new Area(2, 2, 3, 1, 2)), (world.Structures(deep)[0].Layer, world.Rooms(deep)[0].Bounds));
            Check.Equal("bedroom", rules.RoomRoles[world.RoomAt((3, 2, 2))!.Value.Role]);
            Check.Equal((zone, ZonePurpose.Area), (world.ZoneCells(deep)[0].Zone, world.ZoneCells(deep)[0].Purpose));
            Check.Throws<ThorpException>(() => world.Dig((1, 1, 1, 1, 3)), "there is no floor 3");
            Check.Throws<ArgumentOutOfRangeException>(() => world.Terrain((7, 65540)));

            using var runner = new Runner<Id>(world, entity => entity.Id, (_, _, _, _) => { }, _ => { });
            int painted = 0;
            runner.TerrainChanged += (cell, _) => painted += cell.Floor;
            runner.Update(0);
            runner.Sight = deep;
            runner.Update(0);
            Check.Equal((2 * 16 * 16, miner), (painted, runner.Pick(world[miner].X, world[miner].Y)));
        }

        public static void TheTutorialsGamePrintsWhatItDoesInC()
        {
            var output = new StringWriter { NewLine = "\n" };
            Examples.Mine.Play("mine.json", output);
            Check.Equal(File.ReadAllText("mine.txt"), output.ToString());
        }

        public static void TypedCommandsMeanWhatTheirJsonMeans()
        {
            using var rules = Rules.Stock();
            const string Field = "{\"map\": {\"size\": [32, 32]}}";
            using var typed = new World(rules, scenario: Field);
            using var spelt = new World(rules, scenario: Field);
            Id zoe = typed.Spawn((3, 4), id: "z\"", name: "Zoë 林", sex: SpawnSex.Female, age: 30.5, hostValue: long.MinValue,
                needs: new[] { ("FOOD", 12.25) }, carrying: new[] { ("log", 2) }, equipped: Coat);
            typed.Spawn((4, 4), age: 3, parents: new Target[] { zoe });
            typed.Order("z\"", "Go to", priority: OrderPriority.NeedUrgent, to: (9, 9));
            typed.SetHostValue(zoe, 7);
            foreach (string command in new[]
            {
                @"{'do':'spawn','at':[3,4],'id':'z\'','name':'Zoë 林','sex':'female','age':30.5,
                   'host_value':-9223372036854775808,'needs':{'FOOD':12.25},'carrying':{'log':2},'equipped':['coat']}",
                @"{'do':'spawn','at':[4,4],'age':3,'parents':['z\'']}",
                @"{'do':'order','target':'z\'','goal':'Go to','priority':'NEED_URGENT','to':[9,9]}",
                @"{'do':'set_host_value','target':'z\'','value':7}",
            })
            {
                spelt.Command(command.Replace('\'', '"'));
            }
            Check.Equal(spelt.Digest(), typed.Digest());
            Check.Equal("Zoë 林", typed.Name(zoe));
            Check.Equal(12.25, typed.Need("FOOD", zoe));
            Check.That(typed[zoe].Female && typed[zoe].Age == 30 && typed[zoe].HostValue == 7);
        }

        public static void ABatchHasAnOutcomeForEachCommand()
        {
            using World world = Game.Open();
            using var batch = new Batch();
            int offMap = batch.Spawn((99, 1));
            int fine = batch.Spawn((2, 1), id: "bo");
            Check.Contains("off the map", world.Preview(batch, offMap));
            Check.Equal(null, world.Preview(batch, fine));
            Check.That(!world.Run(batch));
            Check.Contains("off the map", batch.Refusal(offMap));
            Check.Equal(world.Find("bo"), batch.Made(fine));
            batch.Reset();
            Check.That(world.Run(batch) && world.Town.Population == 1);
        }

        public static void EventsAreCopiesThatOutliveTheWorld()
        {
            World world = Game.Open();
            world.Paint((3, 4, 2, 1), "hull");
            world.Step();
            WorldEvent painted = world.Events()[0];
            world.Step();
            Check.That(world.Events().IsEmpty);
            world.Dispose();
            Check.Equal((EventCode.TerrainChanged, "hull", 2, new Area(3, 4, 2, 1)),
                (painted.Code, painted.Name, painted.Number, painted.Area));
        }

        public static void QueriesGiveWhatCommandsPutThere()
        {
            using World world = Game.Open();
            Id ada = world.Spawn((1, 1));
            Id crate = world.Place("crate", (9, 9), stock: new[] { ("ration", 5) });
            Id sweep = world.PostJob("sweep", at: (30, 1));
            world.SetStatus("wet", ada, hours: 1);
            world.AddAttribute("skill", 4);
            world.SetChunk("mine", new byte[] { 0, 7 });
            world.Step(50);
            Check.Equal((5L, "ration"), (world.Inventory(crate)[0].Count, world.Rules.Items[world.Inventory()[0].Item]));
            Check.Equal((5L, 0L), (world.Stock("ration"), world.Stock("ration", ada)));
            Check.Equal((ada, ada, sweep), (world.Job(sweep).Worker, world.Workers(sweep)[0], world.JobOf(ada)));
            Check.Equal((700, 4, 0), (world.StatusLeft("wet", ada), world.Attribute("skill"), world.Attribute("skill", ada)));
            Check.Equal((world[ada].X, Direction.East), (world.Poses()[0].X, world.Poses()[0].Facing));
            Check.Equal((world[ada].Next, sweep), (world.Route(ada)[0], world.Orders(world.Bounds)[0].Id));
            Check.Equal((crate, BuildingState.Built), (world.All(EntityKind.Building).Single(), world[crate].State));
            Check.That(world.Chunk("mine").SequenceEqual(new byte[] { 0, 7 }) && world.Chunk("yours").IsEmpty);
            Check.Contains("\"capacity\":100", world.Rules.Buildings.Definition("crate"));

            var known = new byte[40 * 20];
            world.CopyTerrain(world.Bounds, known);
            world.Paint(new Cell(5, 6), "hull");
            Check.Equal(new Cell(5, 6), world.TerrainChanges(known).ToArray().Single());
            Check.That(!world.LineIsOpen((4, 6), (6, 6)) && world.Connected((4, 6), (6, 6)));
        }

        public static void WhyTellsOfCreaturesJobsAndDeaths()
        {
            using var rules = Rules.Stock();
            using var world = new World(rules, scenario: "{\"map\": {\"size\": [32, 32]}}");
            Id ada = world.Spawn((1, 1), sex: SpawnSex.Female, needs: new[] { ("FOOD", 1.0) });
            Id site = world.Build("stockpile", (9, 9));
            world.Step(5);
            Check.Contains($"{rules.Goals.Text("Eat")}: ", world.Why(ada));
            Check.Contains("She has no home", world.Why(ada));
            Check.That(world.Why(site).Length > 0);
            for (int day = 0; day < 100 && world.Exists(ada); day++)
            {
                world.Step(18000);
            }
            Check.That(world.Why(ada).StartsWith(rules.Causes.Text("starvation"), StringComparison.Ordinal), world.Why(ada));
        }

        public static void TheHostCanWalkACreatureItself()
        {
            using World world = Game.Open();
            Id ada = world.Spawn((1, 1));
            world.Steer(ada);
            world.PostJob("sweep", at: (30, 1));
            world.Step(5);
            WorldEvent asked = world.Events().ToArray().Single(e => e.Code == EventCode.WalkRequest);
            world.ReportWalk(ada, asked.At, ReportWalkState.Arrived);
            world.Step(100);
            Check.That(world.Events().ToArray().Any(e => e.Code == EventCode.JobDone));
        }

        public static void TheInspectorAnswersUntilItsWorldIsDisposed()
        {
            World world = Game.Open();
            int port = new Uri(world.Inspect()).Port;
            using var browser = new TcpClient(AddressFamily.InterNetwork);
            browser.Connect(IPAddress.Loopback, port);
            browser.Client.Send(Encoding.ASCII.GetBytes($"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n"));
            for (int frame = 0; frame < 1000 && !browser.Client.Poll(10000, SelectMode.SelectRead); frame++)
            {
                world.Inspect();
            }
            Check.That(browser.Available > 0);
            Check.Contains(" 200 ", new StreamReader(browser.GetStream()).ReadLine());
            world.Dispose();
            using var late = new TcpClient(AddressFamily.InterNetwork);
            Check.Throws<SocketException>(() => late.Client.Connect(IPAddress.Loopback, port));
        }

        public static void AWatchedWorldCountsFollies()
        {
            using World world = Game.Open();
            Check.That(!world.Summary().Contains("\"follies\"", StringComparison.Ordinal));
            world.Watch(true);
            Check.Contains("\"follies\"", world.Summary());
        }

        public static void AReloadKeepsTheWorldUnderNewRules()
        {
            using World world = Game.Open();
            Id ada = world.Spawn((1, 1));
            using Rules more = new Rules().AddSave(world.Save(compressed: false))
                .BeginMod("more").AddFile("more.json", "{\"items\": [{\"name\": \"tea\"}]}");
            using World reloaded = world.Reload(more);
            reloaded.AddStock(new[] { ("tea", 2) }, target: ada);
            Check.Equal(2, reloaded.Stock("tea", ada));
        }
    }
}
