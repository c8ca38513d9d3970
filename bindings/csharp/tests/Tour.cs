using System;
using System.Linq;
using System.Numerics;
using Carom;

/// <summary>The tour of tests/core/tour_test.cpp.</summary>
sealed class Tour
{
    uint dice = 1, hash;

    int Roll(int sides) => (int)(((dice = dice * 1664525 + 1013904223) >> 8) % sides);
    float Quarters(int range) => Roll(4 * range) / 4f;
    Vector2 Spot(int range) => new Vector2(Quarters(range), Quarters(range));
    Vector3 Spot3(int range) => new Vector3(Spot(range), Quarters(range));
    static T[] Times<T>(int count, Func<int, T> make) => Enumerable.Range(0, count).Select(make).ToArray();

    void Note(params float[] numbers)
    {
        foreach (float number in numbers)
        {
            hash = (hash ^ (uint)BitConverter.SingleToInt32Bits(number)) * 16777619;
            hash ^= hash >> 15;
        }
    }

    BodyId[] Populate(World world)
    {
        byte[] pixels = Times(16 * 16 * 4, i => (byte)(i % 4 == 3 && Roll(5) > 0 ? 255 : 0));
        Shape circle = new Circle(6), box = new Box(10, 6);
        Shape[] shapes =
        {
            circle, box, new Capsule(new(-4, 0), new(4, 1), 3),
            new Polygon(new Vector2[] { new(-8, -8), new(8, -8), new(8, 0), new(0, 0), new(0, 8), new(-8, 8) }),
            Mask.FromRgba(pixels, 16, 16, 0), new Compound(new Placed[] { new(circle, new(5, 0)), new(box, new(-5, 0)) }),
        };
        var map = new TileMap(new[] { new TileLayer { ColumnStep = new(16, 0), RowStep = new(0, 16) } },
            new[] { default, new Tile { Shape = circle, Position = new(8, 8) } });
        map.SetCells(0, default, 16, Times(16 * 16, _ => (ushort)Math.Max(Roll(16) - 13, 0)));
        world.Add(new Body { Shape = map, IsStatic = true });
        var ids = new BodyId[90];
        world.Add(Times(90, i => new Body { Shape = shapes[i % 6], Position = Spot(256), Angle = i % 5 == 0 ? Quarters(6) : 0 }), ids);
        return ids;
    }

    void NoteDetect(World world)
    {
        world.Detect();
        Results results = world.Results();
        foreach (Contact c in results.Contacts)
        {
            Note(c.A.Index, c.B.Index, c.Normal.X, c.Normal.Y, c.Depth, c.Point.X, c.Point.Y, c.PartB, c.Tile.Tile);
        }
        Note(results.BeginEvents.Length, results.EndEvents.Length);
    }

    void BounceBalls()
    {
        using var balls = new BallSimulation(new BallsOptions { Bounds = new Bounds(default, new(96, 96)), Gravity = new(0, 8) });
        BodyId[] ids = Times(30, _ => balls.Add(new Ball { Position = Spot(96), Velocity = Spot(16), Radius = 3 }));
        for (int step = 0; step < 20; ++step)
        {
            balls.Step(0.25f);
            Note(balls.Hits().Length);
        }
        var all = new Ball[30];
        balls.Get(ids, all);
        foreach (Ball ball in all) Note(ball.Position.X, ball.Velocity.Y);
    }

    void Visit3()
    {
        using var world = new World3();
        Shape3[] shapes =
        {
            new Sphere(3), new Box3(new(6, 4, 2)), new Capsule3(new(-3, 0, 0), new(3, 0, 0), 2),
            new Mesh(new Vector3[] { default, new(9, 0, 0), new(0, 9, 0), new(0, 0, 9) }, new uint[] { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 }),
        };
        for (int i = 0; i < 40; ++i) world.Add(new Body3 { Shape = shapes[i % 4], Position = Spot3(24), Rotation = new(Spot3(1), 1) });
        world.Detect();
        foreach (Contact3 c in world.Results().Contacts3) Note(c.A.Index, c.B.Index, c.Normal.Z, c.Depth, c.Point.X, c.Triangle);
        var hits = new Hit3[30];
        world.CastRays(Times(30, _ => new Segment3(Spot3(24), Spot3(24))), hits);
        foreach (Hit3 hit in hits.Where(hit => hit.Found)) Note(hit.Body.Index, hit.Fraction, hit.Normal.Y, hit.Triangle);
    }

    public uint Hash()
    {
        using var world = new World();
        using var snapshot = new Snapshot();
        BodyId[] ids = Populate(world);
        world.Save(snapshot);
        for (int frame = 0; frame < 3; ++frame)
        {
            world.SetPositions(ids, Times(90, _ => Spot(256)));
            NoteDetect(world);
        }
        world.Restore(snapshot);
        NoteDetect(world);
        for (int i = 0; i < 30; ++i)
        {
            if (world.CastRay(new Segment(Spot(256), Spot(256))) is Hit hit) Note(hit.Body.Index, hit.Fraction, hit.Normal.X, hit.Normal.Y);
            Move move = world.MoveAndSlide(new Placed(new Box(10, 6), Spot(256)), Spot(32));
            Note(move.Position.X, move.Position.Y, move.OnFloor ? 1 : 0);
        }
        BounceBalls();
        Visit3();
        return hash;
    }
}
