// Makes every call of the wrapper. It prints what `everything` in tests/hosts/reference.rs does.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Stadium;

static class Everything
{
    static readonly float[] View = { 0.01f, 0, 0, 0, 0, 0.01f, 0, 0, 0, 0, 0.001f, -0.01f, 0, 0, 0.5f, 1 };

    static void Main(string[] args)
    {
        Files(args[0]);
        using (Venue venue = Venue.Builtin(Sport.Football, 3000))
        using (Catalogue catalogue = Catalogue.Builtin(Sport.Football))
        using (var crowd = new Crowd(venue, new CrowdOptions
        {
            Sport = Sport.Football, Seed = 7, Spectators = 2500, AwayShare = 0.3f, Audience = Audience.School,
            Output = Output.Changes, Submit = job => throw new InvalidOperationException(),
        }))
        {
            crowd.KeepReplay(60);
            Play(crowd, venue, catalogue);
            History(crowd, venue, catalogue);
            Mistakes(crowd, venue);
        }
    }

    static void Require(bool condition, string what)
    {
        if (!condition) throw new Exception(what);
    }

    static void Fails(Result code, string words, Action call)
    {
        try { call(); }
        catch (StadiumException error)
        {
            Require(error.Code == code && error.Message.Contains(words), $"{error.Code}: {error.Message}");
            return;
        }
        throw new Exception($"no error that says {words}");
    }

    static void Files(string kept)
    {
        Func<string, byte[]> bytes = name => File.ReadAllBytes($"{kept}/{name}");
        using (Venue read = Venue.Read($"{kept}/0.1"))
        using (Venue parsed = Venue.Parse("venue.toml", bytes("0.1/venue.toml"), bytes("0.1/seats.csv")))
        using (Catalogue packed = Catalogue.Read($"{kept}/0.1/people.pack"))
        using (Catalogue inMemory = Catalogue.Parse("pack", bytes("0.1/people.pack")))
        using (Catalogue json = Catalogue.Parse("json", packed.Write()))
        using (Catalogue exported = Catalogue.Read($"{kept}/0.2/tables.json"))
        using (Playbook first = Playbook.Read($"{kept}/0.2/playbook.toml", packed))
        using (Playbook second = Playbook.Parse("playbook", bytes("0.2/playbook.toml"), json))
        using (var a = new Crowd(read, new CrowdOptions { Catalogue = inMemory, Playbook = first, Attendance = 0.5f, StartOutside = true }))
        using (var b = new Crowd(parsed, new CrowdOptions { Catalogue = json, Playbook = second, Attendance = 0.5f, StartOutside = true }))
        {
            Require(exported.Write().SequenceEqual(packed.Write()), "the export's catalogue differs");
            a.PostGatesOpen();
            b.PostGatesOpen();
            Require(a.Skip(30).Hash == b.Skip(30).Hash, "files and memory differ");
            Console.WriteLine($"{a.Frame.Hash:x16} {read.SeatCount} {first.Plays.ToArray()[0].Name}");
            Fails(Result.File, "seats.csv", () => Venue.Parse("venue.toml", bytes("0.1/venue.toml")));
            Fails(Result.File, "mine: line 1", () => Playbook.Parse("mine", Encoding.UTF8.GetBytes("version = 9"), json));
            Fails(Result.File, "no catalogue", () => Catalogue.Read($"{kept}/0.1/doll.glb"));
            Fails(Result.File, "checksum", () => Catalogue.Parse("pack", bytes("0.1/people.pack").Take(90000).ToArray()));
        }
        string row = "section,row,seat,x,y,z\n" + string.Concat(Enumerable.Range(0, 9).Select(n => $"Süd,A,{n},{55 * n},900,100\n"));
        byte[] utf16 = Encoding.Unicode.GetPreamble().Concat(Encoding.Unicode.GetBytes(row)).ToArray();
        using (Venue list = Venue.Parse("seats.csv", utf16, units: Unit.Centimetre, up: UpAxis.Z, walkways: false))
        {
            Vec3 at = list.Seat(list.FindSeat("Süd", "A", "2")).position;
            Require(at.x == 1.1f && at.y == 1 && at.z == -9 && list.Exits.IsEmpty, "the options were passed over");
        }
    }

    static void Play(Crowd crowd, Venue venue, Catalogue catalogue)
    {
        Vec3 near = venue.Seat(900).position, min = new Vec3(0, -50, 0), max = new Vec3(500, 50, 500);
        uint clap = catalogue.Find(Table.Motions, "stand_clap"), smile = catalogue.Find(Table.Faces, "smile");
        uint free = (uint)Enumerable.Range(0, 3000).First(seat => crowd.Holder((uint)seat) == null);
        Exit exit = venue.Exits.ToArray()[0];
        Func<Action, Func<uint[]>> posting = post => () => { post(); return new uint[0]; };
        var acts = new[]
        {
            posting(() => crowd.PostPlay("goal", Team.Away, 2, Place.Sphere(near, 30), 0.5)),
            posting(() => crowd.PostChant(Team.Home, 120, 5, Place.Sections(1, 2))),
            posting(() => crowd.PostChant(Team.Neutral, 90)),
            posting(() => crowd.PostWave(near, 40)),
            posting(() => crowd.PostCards(new byte[] { 9, 8, 7, 255, 1, 2, 3, 255 }, 2, 1, near, 4, Place.Box(min, max))),
            posting(() => crowd.PostRain(true)),
            posting(() => crowd.Aim(GazeTarget.Player, near, 6.5)),
            posting(() => crowd.Aim(GazeTarget.Aside, near)),
            () => crowd.Direct(Selection.Section(3), Order.Play(clap, smile), 8.25),
            () => crowd.Direct(Selection.Region(min, max), Order.Look(near)),
            () => crowd.Direct(Selection.Section(4), Order.Hold(1u << (int)catalogue.Find(Table.Props, "cup"))),
            () => crowd.Direct(Selection.People(1, 2), Order.WalkToConcession),
            () => crowd.Direct(Selection.People(3), Order.WalkToExit),
            () => crowd.Direct(Selection.People(4), Order.WalkTo(exit.inside)),
            () => crowd.Direct(Selection.People(5), Order.WalkToNewSeat(free)),
            () => crowd.Direct(Selection.People(1), Order.WalkToSeat),
            () => crowd.Direct(Selection.Section(3), Order.Resume),
            () => crowd.CutReacting(Selection.LargestInView(View, 50), "goal", Team.Home),
            () => crowd.CutPlaying(Selection.Section(5), clap, smile, 2),
            posting(() => crowd.PostInterval(0.4f, 100)),
            () => crowd.Dismiss(Selection.People(20, 21)),
            () => crowd.Admit(new[] { crowd.Person(20).seat }, Team.Away),
            posting(() => crowd.PostExit(exit.id, false)),
            posting(() => crowd.PostEnd()),
            () => crowd.SeatWalkers(Selection.Region(min, max), 3),
        };
        var mine = new Dictionary<uint, State>();
        using (var cursor = new Cursor())
            foreach (Func<uint[]> act in acts)
            {
                int changed = act().Length;
                Frame frame = crowd.Skip(1);
                State[] states = frame.States.ToArray();
                foreach (uint id in frame.Changes(cursor).ToArray()) mine[id] = states[id];
                Require(states.Select((state, id) => Same(state, mine[(uint)id])).All(same => same), "a change was missed");
                Console.WriteLine($"{frame.Hash:x16} {changed} {frame.Info.walking}");
            }
    }

    static unsafe bool Same(State a, State b)
    {
        for (int word = 0; word < 20; word++)
            if (a.words[word] != b.words[word]) return false;
        return true;
    }

    static void History(Crowd crowd, Venue venue, Catalogue catalogue)
    {
        using (Checkpoint checkpoint = crowd.Checkpoint())
        using (Playbook concert = Playbook.Builtin(Sport.Concert))
        {
            ulong first = crowd.Skip(2).Hash;
            crowd.SetPlaybook(concert);
            crowd.PostPlay("encore", Team.Neutral);
            crowd.Restore(checkpoint);
            crowd.ThinOutside(View);
            crowd.TryStep(2);
            Require(crowd.Finish().Hash == first, "the checkpoint went another way");
        }
        using (Replay replay = crowd.Replay())
        using (Catalogue own = crowd.GetCatalogue())
        using (Replay stored = Replay.Parse(replay.Write(), venue, catalogue))
        {
            Frame frame = stored.At(3.3);
            Constants constants;
            int moods = frame.Environment(out constants).Length;
            string model = own.Rows(Table.Models).ToArray()[frame.Record(9).model].Name;
            Console.WriteLine($"{frame.Hash:x16} {stored.End - stored.Start} {constants.tick} {moods} {model} {crowd.Person(2).activity}");
        }
    }

    static void Mistakes(Crowd crowd, Venue venue)
    {
        Frame frame = crowd.Frame;
        Fails(Result.Name, "the nearest is `goal`", () => crowd.PostPlay("gaol", Team.Home));
        Fails(Result.Name, "no point named", () => venue.Point("moon"));
        Fails(Result.Value, "7 is no StadiumTeam", () => crowd.PostPlay("goal", (Team)7));
        Fails(Result.Value, "NaN", () => crowd.Step(double.NaN));
        Fails(Result.Value, "70000", () => crowd.CutPlaying(Selection.Section(0), 70000, 0));
        Fails(Result.Value, "no slice", () => frame.Slice(frame.SliceCount));
        Fails(Result.Value, "must be from 0 to", () => Venue.Builtin(Sport.Concert, -5));
        Fails(Result.Size, "sections", () => frame.GetSounds(new Sound[1]));
        Fails(Result.Size, "take 16 bytes", () => crowd.PostCards(new byte[15], 2, 2, new Vec3(), 1));
        Fails(Result.Refused, "no concourse", () => crowd.Direct(Selection.People(0), Order.WalkTo(new Vec3(0, 99, 0))));
        Fails(Result.File, "no saved game", () => new Crowd(venue, new CrowdOptions { SavedGame = new byte[0] }));
        using (Venue other = Venue.Builtin(Sport.Baseball, 100))
            Fails(Result.Mismatch, "another", () => new Crowd(other, new CrowdOptions { SavedGame = crowd.Save() }));
        crowd.Dispose();
        try { Console.WriteLine(frame.Hash); }
        catch (ObjectDisposedException) { }
    }
}
