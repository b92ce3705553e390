// A home run, its replay and a saved game, on the runtime's thread pool. Give it a pack or an export
// to use that catalogue.
using System;
using System.Threading;
using Stadium;

static class HomeRun
{
    static void Main(string[] args)
    {
        using (Venue venue = Venue.Builtin(Sport.Baseball, 2000))
        using (Catalogue catalogue = args.Length > 0 ? Catalogue.Read(args[0]) : null)
        {
            var options = new CrowdOptions
            {
                Catalogue = catalogue,
                Threads = 2,
                Submit = job => ThreadPool.QueueUserWorkItem(_ => job.Run()),
            };
            using (var crowd = new Crowd(venue, options))
            {
                crowd.KeepReplay(10);
                Play(crowd, venue);
                using (Replay replay = crowd.Replay()) Console.WriteLine($"replay: {replay.At(1.25).Hash:x16}");
                options.SavedGame = crowd.Save();
            }
            using (var loaded = new Crowd(venue, options)) Console.WriteLine($"loaded: {loaded.Skip(1).Hash:x16}");
        }
    }

    static void Play(Crowd crowd, Venue venue)
    {
        for (int number = 0; number < 180; number++)
        {
            crowd.Aim(GazeTarget.Ball, new Vec3(0, 8, 0.5f * number));
            if (number == 30) crowd.PostPlay("home_run", Team.Home);
            crowd.Step(1.0 / 60);
        }
        // The camera cuts to a section whose fans are already cheering.
        crowd.CutReacting(Selection.Section(2), "home_run", Team.Home, 3);
        Frame frame = crowd.Frame;
        Console.WriteLine($"excited: {CountExcited(frame)}");
        Console.WriteLine($"loudest section: {Loudest(frame, venue)}");
        Console.WriteLine($"live: {frame.Hash:x16}");
    }

    // A game would upload each slice as it is.
    static int CountExcited(Frame frame)
    {
        int excited = 0;
        for (int slice = 0; slice < frame.SliceCount; slice++)
            foreach (Record record in frame.Slice(slice))
                if (!record.Has(Flag.Absent) && record.excitement > 128) excited++;
        return excited;
    }

    // A game would set the volume of an emitter at each section's centre.
    static string Loudest(Frame frame, Venue venue)
    {
        var sounds = new Sound[venue.Sections.Length];
        frame.GetSounds(sounds);
        int loudest = 0;
        for (int id = 0; id < sounds.Length; id++)
            if (sounds[id].cheer > sounds[loudest].cheer) loudest = id;
        Section section = venue.Sections[loudest];
        return section.Label;
    }
}
