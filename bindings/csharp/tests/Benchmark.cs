// A frame is one tick and then every creature's position. C and C# take turns on twins of one world, so that the
// machine's load slows both alike, and swap twins so that neither has the luckier memory.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Thorp.Tests
{
    internal static class Benchmark
    {
        private const int FramesPerTurn = 50;

        public static void Run(string savePath, int turns)
        {
            byte[] save = File.ReadAllBytes(savePath);
            using Rules rules = new Rules().AddSave(save);
            using var first = World.Load(rules, save);
            using var second = World.Load(rules, save);
            var (inC, inCSharp, ratios) = (0.0, 0.0, new List<double>());
            for (int turn = 0; turn < turns; turn++)
            {
                (World forC, World forCSharp) = turn % 2 == 0 ? (first, second) : (second, first);
                var clock = Stopwatch.StartNew();
                long sumInC = FramesInC(forC);
                double timeInC = clock.Elapsed.TotalMilliseconds;
                long sumInCSharp = Frames(forCSharp);
                double timeInCSharp = clock.Elapsed.TotalMilliseconds - timeInC;
                Check.Equal(sumInC, sumInCSharp);
                (inC, inCSharp) = (inC + timeInC, inCSharp + timeInCSharp);
                ratios.Add(timeInCSharp / timeInC);
            }
            ratios.Sort();
            int frames = turns * FramesPerTurn;
            Console.WriteLine($"{first.Town.Population} citizens, {frames} frames: C {inC / frames:F3} ms a frame, " +
                $"C# {inCSharp / frames:F3} ms, ratio {inCSharp / inC:F3}, median of turns {ratios[turns / 2]:F3}");
        }

        [DllImport("poses_bench")]
        private static extern long poses_bench_frames(IntPtr world, int frames);

        // Apart from Run, so that its library is loaded after the package's and shares that copy of the engine.
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static long FramesInC(World world) => poses_bench_frames(world.NativeHandle, FramesPerTurn);

        private static long Frames(World world)
        {
            long sum = 0;
            for (int frame = 0; frame < FramesPerTurn; frame++)
            {
                world.Step();
                foreach (ref readonly CreaturePose p in world.Poses())
                {
                    sum += (p.At.X + p.At.Y) * 256 + (p.Next.X - p.At.X + p.Next.Y - p.At.Y) * p.Stride;
                }
            }
            return sum;
        }
    }
}
