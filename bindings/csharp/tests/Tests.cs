using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Carom;

/// <summary>Each public method is a test. They run in the project's root.</summary>
static class Tests
{
    static int Main()
    {
        int failures = 0;
        foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            try { test.Invoke(null, null); }
            catch (TargetInvocationException error) { Console.WriteLine($"FAILED {++failures}: {test.Name}: {error.InnerException}"); }
        }
        Console.WriteLine($"{failures} tests failed on {RuntimeInformation.FrameworkDescription}");
        return failures;
    }

    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line} does not hold");
    }

    static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try { action(); }
        catch (T error) when (error.Message.Contains(words)) { return error; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static World Row(int count, out BodyId[] ids, int threads = 1)
    {
        var world = new World(new WorldOptions { Threads = threads });
        var bodies = new Body[count];
        for (int i = 0; i < count; ++i) (bodies[i].Shape, bodies[i].Position, bodies[i].UserData) = (new Circle(2), new(3 * i, 0), (ulong)i);
        world.Add(bodies, ids = new BodyId[count]);
        return world;
    }

    static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    public static void TheTourHasThePinnedHash() => Check(new Tour().Hash() == uint.Parse(File.ReadAllText("tests/pinned_tour.txt")));

    public static void TheCodeInTheManualRuns() => Docs.Run();

    public static void AFrameMakesNoGarbage()
    {
        using World world = Row(200, out BodyId[] ids);
        using var snapshot = new Snapshot();
        using var space = new World3();
        using var sphere = new Sphere(1);
        using var box = new Box(1, 1);
        space.Add(new Body3 { Shape = sphere });
        BodyId ball = space.Add(new Body3 { Shape = sphere });
        var (positions, hits, overlaps) = (new Vector2[200], new Hit[4], new Overlap[8]);
        var filter = new QueryFilter { Ignore = ids.AsMemory(0, 1), Accept = (id, data) => data % 2 == 1 };
        int seen = 0;
        var drawer = new Drawer { Circle = (centre, radius, style) => ++seen };
        void Frame(int frame)
        {
            for (int i = 0; i < 200; ++i) positions[i] = new Vector2(i * (3 + frame % 2 * 2), 0);
            world.SetPositions(ids, positions);
            world.SetAngle(ids[0], frame);
            world.Remove(world.Add(new Body { Shape = box, Angle = 0.5f }));
            world.Detect();
            Results results = world.Results();
            foreach (Contact contact in results.Contacts) seen += contact.A == contact.B ? 0 : 1;
            Check(results.BeginEvents.Length + results.EndEvents.Length == 199);
            Check(world.CastRay(new Segment(new(-9, 0), new(99, 0)), filter)?.Body == ids[1]);
            Check(world.FindAt(Vector2.Zero, overlaps) == 1 && !world.GetBody(ids[5], withShape: false).Sensor);
            Move move = world.MoveAndSlide(new Placed(box, new(0, -9)), new(0, 20), new MoveOptions { Hits = hits });
            Check(move.OnFloor && hits[0].Body == ids[0]);
            world.Draw(drawer);
            world.Save(snapshot);
            space.SetPosition(ball, new Vector3(0, frame % 2, 1));
            space.Detect();
            Check(space.Results().Contacts3.Length == 1);
        }
        for (int frame = 0; frame < 2; ++frame) Frame(frame);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < 100; ++frame) Frame(frame);
        Check(GC.GetAllocatedBytesForCurrentThread() == before && seen == 102 * 200 + 51 * 199);
        // The meter does see garbage.
        Check(world.Ids().Length == 200 && GC.GetAllocatedBytesForCurrentThread() > before);
    }

    public static void BadArgumentsNameTheirCause()
    {
        using World world = Row(2, out BodyId[] ids);
        Check(Throws<CaromException>(() => new Circle(-1), "radius").Status == Status.InvalidArgument);
        Check(Throws<CaromException>(() => Map.Load("nó such.tmx"), "nó such").Status == Status.FileError);
        Throws<CaromException>(() => world.Add(new Body()), "shape");
        Throws<ArgumentException>(() => world.SetPositions(ids, new Vector2[1]), "1 items, not 2");
        Throws<ArgumentException>(() => world.CastRays(new Segment[2], new Hit[1]), "room for 1");
        Throws<ArgumentException>(() => world.FindAt(new Vector2[2], new Overlap[5], 3, new int[2]), "room for 5");
        Throws<ArgumentException>(() => Collide.FindPairs(new Batch { X = new float[2], Y = new float[1] }, default), "not 2");
        Throws<ArgumentOutOfRangeException>(() => world.SetMaxPairs(-1));
        Throws<InvalidOperationException>(() => _ = world.Results().Contacts3.Length);
        world.Remove(ids[0]);
        Check(Throws<CaromException>(() => world.SetPosition(ids[0], default)).Status == Status.StaleId);
    }

    public static void WhatIsDisposedOrLentNeverDangles()
    {
        World world = Row(3, out _);
        world.Detect();
        Results results = world.Results();
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.Detect());
        Check(results.Contacts.Length == 2 && results.Contacts[1].Depth == 1);

        Properties water, lent = null;
        var choice = new MapChoice { Accept = (layer, item) => (lent = layer.Properties).List() != null && layer.Name == "Walls" };
        using (Map map = Map.Load("examples/maps/level.tmx", new MapOptions { Choices = new[] { choice } }))
        {
            water = map.GetLayer(0).Properties;
        }
        World scenery = new BallSimulation().Scenery();
        Collect();
        scenery.Detect();
        Check(water.Find("trigger").Flag);
        Throws<ObjectDisposedException>(() => lent.List());
    }

    public static void CallbacksCrossThreadsAndCarryExceptions()
    {
        using World world = Row(10, out BodyId[] ids, threads: 2);
        var ray = new Segment(new(-9, 0), new(99, 0));
        var hits = new Hit[2000];
        world.CastRays(Enumerable.Repeat(ray, 2000).ToArray(), hits, new QueryFilter { Accept = (id, data) => data == 7 });
        Check(hits.All(hit => hit.Body == ids[7]));
        Throws<TimeoutException>(() => world.CastRay(ray, new QueryFilter { Accept = (id, data) => throw new TimeoutException() }));
        Throws<InvalidOperationException>(() => world.Draw(new Drawer { Circle = (at, radius, style) => world.Remove(style.Body) }));
        Check(world.CastRay(ray, new QueryFilter { Accept = (id, data) => world.GetBody(id).Position.X > 4 })?.Body == ids[2]);
    }

    public static void LoadsCanAskForTheirFiles()
    {
        Files.SetReader(path => File.ReadAllBytes(path.Replace("packed", "examples/maps")));
        Check(Map.Load("packed/level.tmx").FindObject("start")?.Position == new Vector2(40, 160));
        Throws<FileNotFoundException>(() => Map.Load("packed/none.tmx"));
        Files.SetReader(null);
        Throws<CaromException>(() => Map.Load("packed/level.tmx"));
    }

    public static void SnapshotsTravelAsBytes()
    {
        using World world = Row(20, out BodyId[] ids), peer = new World();
        using var snapshot = new Snapshot();
        world.Save(snapshot);
        peer.Restore(Snapshot.FromBytes(snapshot.ToBytes(), maxMemory: 0));
        Check(peer.Checksum() == world.Checksum());
        peer.SetPosition(ids[3], default);
        using var other = new Snapshot();
        peer.Save(other);
        Check(snapshot.FirstDifference(other)?.Field == "position" && snapshot.FirstDifference(snapshot) == null);
    }

    public static void CharactersWalkIn3D()
    {
        using var world = new World3();
        BodyId ground = world.Add(new Body3 { Shape = new Box3(new(9, 2, 9)), IsStatic = true });
        var floor = new Hit3[1];
        Move3 move = world.MoveAndSlide(new Placed3(new Sphere(1), new(0, 5, 0)), new(0, -9, 0), new Move3Options { Floor = floor });
        move = world.MoveAndSlide(new Placed3(new Sphere(1), move.Position), new(1, -1, 0), new Move3Options { Footing = move.Footing });
        Check(move.OnFloor && floor[0].Body == ground && Vector3.Distance(move.Position, new(1, 2, 0)) < 0.01f);
    }

    public static void CrowdsMoveAndPart()
    {
        using var world = new World();
        BodyId floor = world.Add(new Body { Shape = new Box(99, 2), IsStatic = true });
        Shape[] shapes = { new Box(2, 2) };
        Vector2[] positions = { new(0, -5), new(1, -5) }, down = { new(0, 9), new(0, 9) };
        var moves = new Move[2];
        for (int frame = 0; frame < 2; ++frame) world.MoveCrowd(shapes, down, positions, moves: moves);
        Check(positions[1].Y == -2 && moves[1].OnFloor && moves[1].Footing.Body == floor);
        world.PartCrowd(shapes, positions);
        Check(positions[1].X - positions[0].X > 1.5f);
    }

    public static void TerrainBreaksAndCastsShadows()
    {
        Mask wall = Mask.Filled(10, 2, true);
        wall.Paint(new Placed(new Box(2, 9), new(2, 0)), false);
        Island loose = Collide.FindIslands(wall).Single();
        Check(loose.Size == 4 && Collide.TakeIsland(wall, loose.Cell, 0).Island.GetInfo().SolidCount == 4);
        Polygon outline = Collide.TraceOutlines(wall, 0).Single();
        using var world = new World();
        world.Add(new Body { Shape = outline });
        Check(world.VisibilityPolygon(new(0, -5), new VisibilityOptions { Radius = 50 }).Contains(new Vector2(1, -1)));
    }

    public static void ValuesComeBackAsTheyWentIn()
    {
        using var world = new World();
        Body body = world.GetBody(world.Add(new Body { Shape = new Box(1, 2), Filter = new Filter { Category = 4 } }));
        Check(body.Shape is Box && body.Shape.GetInfo().Size == new Vector2(1, 2) && body.Enabled && body.Filter == new Filter(4, ~0u));
        Check(Mask.Filled(40, 4, true).CutSheet(2, 2, 0, 0).Count(frame => frame.GetInfo().SolidCount == 4) == 40);
        Mask keyed = Mask.FromRgba(new byte[] { 1, 2, 3, 255, 3, 2, 1, 255 }, 2, 1, 0, new MaskOptions { ColorKey = new byte[] { 1, 2, 3 } });
        Check(keyed.GetInfo().SolidCount == 1);
        PartTouch flush = Collide.ContactParts(new Placed(body.Shape, default), new Placed(body.Shape, new(1, 0))).Single();
        Check(flush.PointCount == 2 && flush.Points(0).Y == -flush.Points(1).Y && flush.Points(1).X == 0.5f);
        SceneInfo scene = Scene.Load("examples/scenes/shapes.json").GetInfo();
        Check(scene.Names.Length == scene.BodyCount && scene.BodyCount > 0);
    }
}
