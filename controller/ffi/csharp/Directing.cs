using System;
using System.Runtime.InteropServices;

namespace Stadium
{
    // Events, orders and cuts. The functions of Native explain each. `time` is a game time within the
    // next step, and whatever is null takes its default. Calls that change people return their ids.
    public sealed unsafe partial class Crowd
    {
        public void PostPlay(string name, Team team, float importance = 1, Place place = null, double? time = null) =>
            Check(Place.Pin(place, pinned =>
            {
                fixed (byte* utf8 = Interop.Utf8(name))
                    return Native.stadium_post_play(Self, utf8, (uint)team, importance, pinned, time ?? Default);
            }));

        public void PostChant(Team team, float beatsAMinute, float? seconds = null,
            Place place = null, double? time = null) =>
            Check(Place.Pin(place, pinned =>
                Native.stadium_post_chant(Self, (uint)team, beatsAMinute, seconds ?? Default, pinned, time ?? Default)));

        public void PostWave(Vec3 near, uint starters = 35, double? time = null) =>
            Check(Native.stadium_post_wave(Self, near, starters, time ?? Default));

        public void PostCards(byte[] rgba, uint width, uint height, Vec3 near, float seconds,
            Place place = null, double? time = null) =>
            Check(Place.Pin(place, pinned =>
            {
                fixed (byte* pixels = rgba)
                    return Native.stadium_post_cards(
                        Self, pixels, (UIntPtr)(uint)rgba.Length, width, height, near, seconds, pinned, time ?? Default);
            }));

        public void PostRain(bool raining, double? time = null) =>
            Check(Native.stadium_post_rain(Self, raining, time ?? Default));

        public void PostGatesOpen(double? time = null) => Check(Native.stadium_post_gates_open(Self, time ?? Default));

        public void PostInterval(float? share = null, float? seconds = null, double? time = null) =>
            Check(Native.stadium_post_interval(Self, share ?? Default, seconds ?? Default, time ?? Default));

        public void PostEnd(double? time = null) => Check(Native.stadium_post_end(Self, time ?? Default));

        public void PostExit(uint id, bool open, double? time = null) =>
            Check(Native.stadium_post_exit(Self, id, open, time ?? Default));

        public void Aim(GazeTarget target, Vec3 position, double? time = null) =>
            Check(Native.stadium_crowd_aim(Self, (uint)target, position, time ?? Default));

        public uint[] Direct(Selection people, Order order, double? time = null) =>
            Change(people, (pinned, changed) => Direct(pinned, order.native, time ?? Default, changed));

        Result Direct(NativeSelection* people, NativeOrder order, double time, Ids* changed) =>
            Native.stadium_crowd_direct(Self, people, &order, time, changed);

        public uint[] CutReacting(Selection people, string play, Team team, float? seconds = null) =>
            Change(people, (pinned, changed) =>
            {
                fixed (byte* utf8 = Interop.Utf8(play))
                    return Native.stadium_crowd_cut_reacting(Self, pinned, utf8, (uint)team, seconds ?? Default, changed);
            });

        public uint[] CutPlaying(Selection people, uint motion, uint face, float? seconds = null) =>
            Change(people, (pinned, changed) =>
                Native.stadium_crowd_cut_playing(Self, pinned, motion, face, seconds ?? Default, changed));

        public uint[] SeatWalkers(Selection people, float seconds) =>
            Change(people, (pinned, changed) => Native.stadium_crowd_seat_walkers(Self, pinned, seconds, changed));

        public uint[] Dismiss(Selection people) =>
            Change(people, (pinned, changed) => Native.stadium_crowd_dismiss(Self, pinned, changed));

        public uint[] Admit(ReadOnlySpan<uint> seats, Team team)
        {
            Ids changed;
            fixed (uint* first = &MemoryMarshal.GetReference(seats))
                Check(Native.stadium_crowd_admit(Self, first, (UIntPtr)(uint)seats.Length, (uint)team, &changed));
            return Copy(changed);
        }

        uint[] Change(Selection people, Selection.Call call)
        {
            Ids changed;
            Check(people.Pin(call, &changed));
            return Copy(changed);
        }

        uint[] Copy(Ids lent)
        {
            uint[] ids = new ReadOnlySpan<uint>(lent.ids, (int)lent.count).ToArray();
            GC.KeepAlive(this);
            return ids;
        }
    }
}
