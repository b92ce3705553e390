// A home run, its replay and a saved game. Give it a pack or an export to use that catalogue.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "stadium.h"

static void check(StadiumResult result) {
    if (result != STADIUM_RESULT_OK) {
        fprintf(stderr, "error: %s\n", stadium_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_hash(const char *name, const StadiumFrame *frame) {
    uint64_t hash;
    check(stadium_frame_hash(frame, &hash));
    printf("%s: %016" PRIx64 "\n", name, hash);
}

// A game would upload each slice as it is.
static int count_excited(const StadiumFrame *frame) {
    int excited = 0;
    size_t slices;
    check(stadium_frame_slice_count(frame, &slices));
    for (size_t slice = 0; slice < slices; slice++) {
        const StadiumRecord *records;
        size_t count;
        check(stadium_frame_slice(frame, slice, &records, &count));
        for (size_t i = 0; i < count; i++) {
            excited += !(records[i].flags & STADIUM_FLAG_ABSENT) && records[i].excitement > 128;
        }
    }
    return excited;
}

// A game would set the volume of an emitter at each section's centre.
static void print_loudest(const StadiumFrame *frame, const StadiumVenue *venue) {
    const StadiumSection *sections;
    size_t count, loudest = 0;
    check(stadium_venue_sections(venue, &sections, &count));
    StadiumSound *sounds = malloc(count * sizeof *sounds);
    check(stadium_frame_sounds(frame, sounds, count));
    for (size_t i = 0; i < count; i++) {
        loudest = sounds[i].cheer > sounds[loudest].cheer ? i : loudest;
    }
    printf("loudest section: %s\n", sections[loudest].label);
    free(sounds);
}

static void play(StadiumCrowd *crowd, const StadiumVenue *venue) {
    const StadiumFrame *frame;
    for (int number = 0; number < 180; number++) {
        StadiumVec3 ball = {0, 8, 0.5f * (float)number};
        check(stadium_crowd_aim(crowd, STADIUM_GAZE_TARGET_BALL, ball, STADIUM_DEFAULT));
        if (number == 30) {
            check(stadium_post_play(crowd, "home_run", STADIUM_TEAM_HOME, 1, NULL, STADIUM_DEFAULT));
        }
        check(stadium_crowd_step(crowd, 1.0 / 60, &frame));
    }
    // The camera cuts to a section whose fans are already cheering.
    StadiumSelection shot = {.size = sizeof shot, .kind = STADIUM_SELECTION_KIND_SECTION, .section = 2};
    check(stadium_crowd_cut_reacting(crowd, &shot, "home_run", STADIUM_TEAM_HOME, 3, NULL));
    printf("excited: %d\n", count_excited(frame));
    print_loudest(frame, venue);
    print_hash("live", frame);
}

static void show_replay(const StadiumCrowd *crowd) {
    StadiumReplay *replay;
    const StadiumFrame *frame;
    check(stadium_crowd_replay(crowd, &replay));
    check(stadium_replay_at(replay, 1.25, &frame));
    print_hash("replay", frame);
    stadium_replay_destroy(replay);
}

static void save_and_load(StadiumCrowd *crowd, const StadiumVenue *venue, StadiumCrowdOptions options) {
    StadiumBytes *saved;
    StadiumCrowd *loaded;
    const StadiumFrame *frame;
    check(stadium_crowd_save(crowd, &saved));
    check(stadium_bytes_data(saved, &options.saved_game, &options.saved_game_length));
    check(stadium_crowd_create(venue, &options, &loaded));
    stadium_bytes_destroy(saved);
    check(stadium_crowd_skip(loaded, 1, &frame));
    print_hash("loaded", frame);
    stadium_crowd_destroy(loaded);
}

int main(int argc, char **argv) {
    check(stadium_check_version(STADIUM_API_VERSION));

    StadiumVenue *venue;
    StadiumCatalogue *catalogue = NULL;
    check(stadium_venue_builtin(STADIUM_SPORT_BASEBALL, 2000, &venue));
    if (argc > 1) {
        check(stadium_catalogue_read(argv[1], &catalogue));
    }

    StadiumCrowdOptions options;
    StadiumCrowd *crowd;
    check(stadium_crowd_options_init(&options, sizeof options));
    options.catalogue = catalogue;
    options.threads = 2;
    check(stadium_crowd_create(venue, &options, &crowd));
    check(stadium_crowd_keep_replay(crowd, 10));

    play(crowd, venue);
    show_replay(crowd);
    save_and_load(crowd, venue, options);

    stadium_crowd_destroy(crowd);
    stadium_catalogue_destroy(catalogue);
    stadium_venue_destroy(venue);
    return EXIT_SUCCESS;
}
