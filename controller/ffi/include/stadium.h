// Stadium's C API. docs/c-api.md is its manual. scripts/generate_bindings writes this file.
//
// - A call that can fail returns a StadiumResult, and stadium_last_error() then says why.
// - A pointer must not be null unless its comment says that it may, or its count is 0.
// - Strings are UTF-8, and end in a zero byte. No string or array that you pass is kept.
// - Each handle that a call makes has a `destroy`, which accepts null. They may go in any order.
// - Units are metres, seconds and radians. +Y is up, and the axes are right-handed.

#ifndef STADIUM_H
#define STADIUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// It rises whenever a function or a struct changes, and not when one is added.
#define STADIUM_API_VERSION 1

// For a time, a length or a count: whatever the call says that its default is.
#define STADIUM_DEFAULT -1

// An id that stands for nobody.
#define STADIUM_NOBODY 4294967295

// How a call ended. After any failure but a panic, nothing has changed.
enum StadiumResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    STADIUM_RESULT_OK = 0,
    // A pointer is null, or is not aligned for its type.
    STADIUM_RESULT_POINTER = 1,
    // A struct's `size`, a length or a capacity is wrong.
    STADIUM_RESULT_SIZE = 2,
    // The library does not fit the header.
    STADIUM_RESULT_VERSION = 3,
    // A number, an id or an enum is out of its range, or a string is not UTF-8.
    STADIUM_RESULT_VALUE = 4,
    // A name is not in the catalogue, the playbook or the venue.
    STADIUM_RESULT_NAME = 5,
    // A file, or its bytes, cannot be read or used.
    STADIUM_RESULT_FILE = 6,
    // Two things do not belong together, such as a saved game and a venue.
    STADIUM_RESULT_MISMATCH = 7,
    // It cannot be done as things stand: a seat is taken, say, or no replay is being kept.
    STADIUM_RESULT_REFUSED = 8,
    // The threads could not be started.
    STADIUM_RESULT_THREADS = 9,
    // A bug in Stadium. Destroy the handle that the call was given.
    STADIUM_RESULT_PANIC = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumResult StadiumResult;
#else
typedef uint32_t StadiumResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a person is doing. Their record's flags say where a walker is bound.
enum StadiumActivity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // On their seat.
    STADIUM_ACTIVITY_SEATED = 0,
    // On their feet, on the spot.
    STADIUM_ACTIVITY_STANDING = 1,
    // Under way.
    STADIUM_ACTIVITY_WALKING = 2,
    // In line at a concession.
    STADIUM_ACTIVITY_QUEUEING = 3,
    // Not in the venue.
    STADIUM_ACTIVITY_OUTSIDE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumActivity StadiumActivity;
#else
typedef uint32_t StadiumActivity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whom a person supports, or whom an event favours.
enum StadiumTeam
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The hosts.
    STADIUM_TEAM_HOME = 0,
    // The visitors.
    STADIUM_TEAM_AWAY = 1,
    // Neither side.
    STADIUM_TEAM_NEUTRAL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumTeam StadiumTeam;
#else
typedef uint32_t StadiumTeam;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Who comes to the game.
enum StadiumAudience
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Followers of two professional clubs.
    STADIUM_AUDIENCE_LEAGUE = 0,
    // Pupils of two schools, and their families.
    STADIUM_AUDIENCE_SCHOOL = 1,
    // Many visitors from abroad, and many neutrals.
    STADIUM_AUDIENCE_INTERNATIONAL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumAudience StadiumAudience;
#else
typedef uint32_t StadiumAudience;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of a record's `flags`.
enum StadiumFlag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nobody is here: skip the record.
    STADIUM_FLAG_ABSENT = 1,
    // They jumped to this place or pose, so last frame's gives no velocity.
    STADIUM_FLAG_TELEPORTED = 2,
    // A vendor, a server or a guard.
    STADIUM_FLAG_STAFF = 4,
    // Under way.
    STADIUM_FLAG_WALKING = 8,
    // Waiting to be served.
    STADIUM_FLAG_QUEUEING = 16,
    // Bound for a concession.
    STADIUM_FLAG_TO_CONCESSION = 32,
    // Bound for an exit.
    STADIUM_FLAG_TO_EXIT = 64,
    // Bound for a point that the host gave, or there.
    STADIUM_FLAG_TO_POINT = 128,
    // Both of the last two bits: past a gate, and walking away. They count as outside.
    STADIUM_FLAG_IN_STREET = 192,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumFlag StadiumFlag;
#else
typedef uint8_t StadiumFlag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A moving point that people watch.
enum StadiumGazeTarget
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The ball, which most people follow.
    STADIUM_GAZE_TARGET_BALL = 0,
    // The player of the moment.
    STADIUM_GAZE_TARGET_PLAYER = 1,
    // Where play starts from.
    STADIUM_GAZE_TARGET_STAGE = 2,
    // Something off the field, such as the scoreboard.
    STADIUM_GAZE_TARGET_ASIDE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumGazeTarget StadiumGazeTarget;
#else
typedef uint32_t StadiumGazeTarget;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a `StadiumOrder` has people do.
enum StadiumOrderKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Play `motion` with `face`: a loop until they are resumed, any other once.
    STADIUM_ORDER_KIND_PLAY = 0,
    // Keep looking at `point`.
    STADIUM_ORDER_KIND_LOOK = 1,
    // Hold `props`.
    STADIUM_ORDER_KIND_HOLD = 2,
    // Queue at a concession, and come back.
    STADIUM_ORDER_KIND_WALK_TO_CONCESSION = 3,
    // Go back to their own seat.
    STADIUM_ORDER_KIND_WALK_TO_SEAT = 4,
    // Leave for good.
    STADIUM_ORDER_KIND_WALK_TO_EXIT = 5,
    // Stand at `point`, on a concourse, until they are resumed.
    STADIUM_ORDER_KIND_WALK_TO_POINT = 6,
    // Move to the free `seat`, and those after it.
    STADIUM_ORDER_KIND_WALK_TO_NEW_SEAT = 7,
    // Drop every order and cut.
    STADIUM_ORDER_KIND_RESUME = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumOrderKind StadiumOrderKind;
#else
typedef uint32_t StadiumOrderKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the workers hand back in each frame.
enum StadiumOutput
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Everyone's record, and the changes too.
    STADIUM_OUTPUT_RECORDS = 0,
    // Only the timed states that have changed, which costs far less.
    STADIUM_OUTPUT_CHANGES = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumOutput StadiumOutput;
#else
typedef uint32_t StadiumOutput;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which fields of a `StadiumPlace` count.
enum StadiumPlaceKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `sections` and `count`.
    STADIUM_PLACE_KIND_SECTIONS = 0,
    // `min` and `max`.
    STADIUM_PLACE_KIND_BOX = 1,
    // `centre` and `radius`.
    STADIUM_PLACE_KIND_SPHERE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumPlaceKind StadiumPlaceKind;
#else
typedef uint32_t StadiumPlaceKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which fields of a `StadiumSelection` count.
enum StadiumSelectionKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `ids` and `count`.
    STADIUM_SELECTION_KIND_PEOPLE = 0,
    // Those whose seats are in `section`.
    STADIUM_SELECTION_KIND_SECTION = 1,
    // Those whose feet are between `min` and `max`.
    STADIUM_SELECTION_KIND_REGION = 2,
    // The `most` who are largest under `view_projection`.
    STADIUM_SELECTION_KIND_LARGEST_IN_VIEW = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumSelectionKind StadiumSelectionKind;
#else
typedef uint32_t StadiumSelectionKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A built-in kind of show.
enum StadiumSport
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A game in a ballpark.
    STADIUM_SPORT_BASEBALL = 0,
    // Association football.
    STADIUM_SPORT_FOOTBALL = 1,
    // A game in an indoor arena.
    STADIUM_SPORT_BASKETBALL = 2,
    // A band on a stage.
    STADIUM_SPORT_CONCERT = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumSport StadiumSport;
#else
typedef uint32_t StadiumSport;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of a catalogue's tables.
enum StadiumTable
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A record's `model`.
    STADIUM_TABLE_MODELS = 0,
    // Its `body`.
    STADIUM_TABLE_MOTIONS = 1,
    // Its `face`.
    STADIUM_TABLE_FACES = 2,
    // The bits of its `props`.
    STADIUM_TABLE_PROPS = 3,
    // Its `pattern`. A pattern's name is its kind of placard, which several may share.
    STADIUM_TABLE_PATTERNS = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumTable StadiumTable;
#else
typedef uint32_t StadiumTable;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The unit of a file's lengths.
enum StadiumUnit
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // What a `venue.toml` says, or else metres.
    STADIUM_UNIT_AS_STATED = 0,
    STADIUM_UNIT_METRE = 1,
    STADIUM_UNIT_CENTIMETRE = 2,
    STADIUM_UNIT_MILLIMETRE = 3,
    STADIUM_UNIT_FOOT = 4,
    STADIUM_UNIT_INCH = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumUnit StadiumUnit;
#else
typedef uint32_t StadiumUnit;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The axis that points up in a file.
enum StadiumUpAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // What a `venue.toml` says, or else Y.
    STADIUM_UP_AXIS_AS_STATED = 0,
    STADIUM_UP_AXIS_Y = 1,
    STADIUM_UP_AXIS_Z = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StadiumUpAxis StadiumUpAxis;
#else
typedef uint32_t StadiumUpAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A file in memory, for the host to store.
typedef struct StadiumBytes StadiumBytes;

// Models, motions, faces, props and patterns. It never changes, so threads may share it.
typedef struct StadiumCatalogue StadiumCatalogue;

// A copy of a crowd in memory, for rollback.
typedef struct StadiumCheckpoint StadiumCheckpoint;

// Everyone in a venue. One thread at a time may use it.
typedef struct StadiumCrowd StadiumCrowd;

// How far a reader has got through the changes. One thread at a time may use it.
typedef struct StadiumCursor StadiumCursor;

// Everyone at one moment: the frame that a crowd or a replay holds. It lives as long as they do.
//
// What it lends holds until the next call that takes its owner without `const`, other than
// `stadium_post_*` and `stadium_crowd_aim`. Between calls that take it so, threads may share it.
typedef struct StadiumFrame StadiumFrame;

// A share of a frame's work. It never waits for another job.
typedef struct StadiumJob StadiumJob;

// Plays, and the reactions to them. It never changes, so threads may share it.
typedef struct StadiumPlaybook StadiumPlaybook;

// A stretch of a crowd's past, which may outlive the crowd. One thread at a time may use it.
typedef struct StadiumReplay StadiumReplay;

// Seats, and the walkways to them. It never changes, so threads may share it.
typedef struct StadiumVenue StadiumVenue;

// A row of a catalogue's table.
typedef struct StadiumRow {
    // What files and the export call it.
    const char *name;
    // What a record calls it: its place in the table or, for a prop, the number of its bit.
    uint32_t id;
    // The length of a motion or a face. Zero for the others.
    float seconds;
} StadiumRow;

// The settings of a crowd. Start from `stadium_crowd_options_init`.
typedef struct StadiumCrowdOptions {
    // The size of this struct.
    uint32_t size;
    // The `StadiumSport` whose catalogue and playbook stand in for null ones. Baseball by default.
    uint32_t sport;
    // It is copied, and may be null.
    const struct StadiumCatalogue *catalogue;
    // It is copied, and may be null.
    const struct StadiumPlaybook *playbook;
    // What `stadium_crowd_save` wrote, or null. It replaces the settings of who comes.
    const uint8_t *saved_game;
    // In bytes.
    size_t saved_game_length;
    // The same seed and input give the same crowd, bit for bit. 1 by default.
    uint64_t seed;
    // Exactly this many come. With `STADIUM_DEFAULT`, `attendance` decides.
    int32_t spectators;
    // The share of the seats that are taken. `STADIUM_DEFAULT` is 0.97.
    float attendance;
    // The share of those with a side who follow the visitors. With `STADIUM_DEFAULT` they fill
    // their own sections and a few seats elsewhere.
    float away_share;
    // A `StadiumAudience`.
    uint32_t audience;
    // A `StadiumOutput`.
    uint32_t output;
    // How many threads to start or, with `submit`, how many of the host's workers to use.
    // `STADIUM_DEFAULT` is the cores less one. With 0 and no `submit`, tasks run inside each step.
    int32_t threads;
    // The host's job system, or null. It must pass the job to `stadium_job_run`, on any thread, at
    // once or later, and call nothing else of this crowd. It is called from the crowd's functions
    // and from running jobs, several at a time, and never after `stadium_crowd_destroy` returns.
    void (*submit)(void *user, struct StadiumJob *job);
    // What `submit` is given.
    void *user;
    // Whether people leave their seats, as they do by default.
    bool walking;
    // Whether people wait outside for `stadium_post_gates_open`.
    bool start_outside;
} StadiumCrowdOptions;

// A point in metres. +Y is up, and the axes are right-handed, as in glTF.
typedef struct StadiumVec3 {
    float x;
    float y;
    float z;
} StadiumVec3;

// The seats that an event is for.
typedef struct StadiumPlace {
    // The size of this struct.
    uint32_t size;
    // A `StadiumPlaceKind`.
    uint32_t kind;
    // The ids of sections.
    const uint32_t *sections;
    // How many.
    size_t count;
    // A box's least corner.
    struct StadiumVec3 min;
    // Its greatest corner.
    struct StadiumVec3 max;
    // A sphere's centre.
    struct StadiumVec3 centre;
    // Its radius.
    float radius;
} StadiumPlace;

// A frame in a few numbers.
typedef struct StadiumFrameInfo {
    // How many frames came before it.
    uint64_t number;
    // The game time in seconds.
    double time;
    // One more than the greatest id, and so the number of records and of states.
    uint32_t id_count;
    // Spectators on the move, those in line included.
    uint32_t walking;
    // Those in line at a concession.
    uint32_t queueing;
    // Vendors and guards.
    uint32_t staff;
} StadiumFrameInfo;

// One person in one frame: 48 bytes. In each pair, the first fades out and the second fades in.
typedef struct StadiumRecord {
    // On the floor.
    struct StadiumVec3 position;
    // Who this is.
    uint32_t id;
    // 65,536 to a turn: 0 faces +Z, and it turns toward +X.
    uint16_t yaw;
    // Which mesh to draw.
    uint16_t model;
    // The two body motions.
    uint16_t body[2];
    // Bit n shows the prop whose id is n.
    uint16_t props;
    // Which of the model's palettes colours it.
    uint8_t palette;
    // The team's colours and art.
    uint8_t pattern;
    // The colour of their card, in sRGB.
    uint8_t card[3];
    // A sum of `StadiumFlag`s.
    uint8_t flags;
    // How far through each body motion, from 0 to 65,535.
    uint16_t body_phase[2];
    // How far through each face, from 0 to 255.
    uint8_t face_phase[2];
    // The two faces.
    uint8_t face[2];
    // The head's yaw and pitch from the body's facing, 32,768 to half a turn.
    int16_t gaze[2];
    // The share of the second body motion, from 0 to 255.
    uint8_t body_weight;
    // The share of the second face.
    uint8_t face_weight;
    // From 0, calm, to 255.
    uint8_t excitement;
    // Zero.
    uint8_t reserved;
} StadiumRecord;

// One person from one tick on: 80 bytes, to upload as they are. The manual's page on time gives
// their layout.
typedef struct StadiumState {
    // The first eight are those of a record.
    uint32_t words[20];
} StadiumState;

// What everyone's record depends on beside their state, laid out for a uniform buffer.
typedef struct StadiumConstants {
    // The time in whole sixtieths of a second. It wraps.
    uint32_t tick;
    // The rest, from 0 to 1.
    float fraction;
    // The tick of the frame before.
    uint32_t previous_tick;
    // Zero.
    uint32_t reserved;
    // 32 points of four numbers: each gaze target, at each of eight lags.
    float gaze_points[128];
} StadiumConstants;

// How one section feels and sounds. Each level is its people's mean, from 0 to 1.
typedef struct StadiumSound {
    // The people in their places. Multiply a level by it for the section's power.
    uint32_t people;
    // How excited they are.
    float excitement;
    // All their noise, murmur included.
    float loudness;
    // Shouts of joy.
    float cheer;
    // Sounds of dismay.
    float groan;
    // Boos and whistles.
    float boo;
    // Hands, and props that are beaten.
    float clap;
    // Singing.
    float chant;
    // From 0, on a chant's beat, up to 1. With no chant here it is `STADIUM_DEFAULT`.
    float beat_phase;
} StadiumSound;

// Whom a cut or an order is for.
typedef struct StadiumSelection {
    // The size of this struct.
    uint32_t size;
    // A `StadiumSelectionKind`.
    uint32_t kind;
    // People's ids.
    const uint32_t *ids;
    // How many.
    size_t count;
    // A section's id.
    uint32_t section;
    // A box's least corner.
    struct StadiumVec3 min;
    // Its greatest corner.
    struct StadiumVec3 max;
    // From the world to clip space, column by column. Any depth convention will do.
    float view_projection[16];
    // Up to 500.
    uint32_t most;
} StadiumSelection;

// An order. Its kind says which other fields count.
typedef struct StadiumOrder {
    // The size of this struct.
    uint32_t size;
    // A `StadiumOrderKind`.
    uint32_t kind;
    // A motion's id.
    uint32_t motion;
    // A face's id.
    uint32_t face;
    // A bit for each prop, by its id.
    uint32_t props;
    // A seat's id.
    uint32_t seat;
    // A point.
    struct StadiumVec3 point;
} StadiumOrder;

// People's ids, lent until the next call that changes their crowd.
typedef struct StadiumIds {
    // The first.
    const uint32_t *ids;
    // How many.
    size_t count;
} StadiumIds;

// A spectator or a member of staff, in the frame that you hold.
typedef struct StadiumPerson {
    // What they are doing.
    StadiumActivity activity;
    // Whom they support. Staff are neutral.
    StadiumTeam team;
    // The seat on their ticket, or `STADIUM_NOBODY` for staff.
    uint32_t seat;
    // That seat's section, likewise.
    uint32_t section;
    // From 0, placid, to 1, hot-headed.
    float temperament;
} StadiumPerson;

// A kind of event on the field.
typedef struct StadiumPlay {
    // What `stadium_post_play` calls it.
    const char *name;
    // What it adds to its side's score. The crowd keeps none.
    uint32_t points;
    // The beats a minute of a chant that you should post for everyone with it: 0 to end one, and
    // `STADIUM_DEFAULT` for none.
    float tempo;
} StadiumPlay;

// How to read a venue. Zero is each field's default.
typedef struct StadiumVenueOptions {
    // The size of this struct.
    uint32_t size;
    // A `StadiumUnit`.
    uint32_t units;
    // A `StadiumUpAxis`.
    uint32_t up;
    // Whether a seat CSV alone is left without concourses and exits.
    bool no_walkways;
} StadiumVenueOptions;

// Up to 200 seats. Its id is its place among the venue's sections.
typedef struct StadiumSection {
    // The parts of a large block share one.
    const char *label;
    // The middle of its seats' box, where its sound comes from.
    struct StadiumVec3 centre;
    // Its seats' ids run from this.
    uint32_t first_seat;
    // How many seats it has.
    uint32_t seats;
    // Whose cheering section it is, or neutral.
    StadiumTeam team;
} StadiumSection;

// A way out.
typedef struct StadiumExit {
    // What `stadium_post_exit` calls it.
    uint32_t id;
    // Its end on the concourse.
    struct StadiumVec3 inside;
    // Its end on the street.
    struct StadiumVec3 outside;
} StadiumExit;

// A seat, or a place on a terrace.
typedef struct StadiumSeat {
    // On the floor, under its front edge.
    struct StadiumVec3 position;
    // In radians: 0 faces +Z, and it turns toward +X.
    float yaw;
    // The id of its section.
    uint32_t section;
} StadiumSeat;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Fails unless the library fits the header. Call it first, with `STADIUM_API_VERSION`.
StadiumResult stadium_check_version(uint32_t version);

// The library's release, such as `0.1.0`.
const char *stadium_release(void);

// The catalogue of a `StadiumSport`'s built-in people.
StadiumResult stadium_catalogue_builtin(uint32_t sport, struct StadiumCatalogue **catalogue);

// Reads the catalogue of a pack, an export or its `tables.json`, or what `stadium_catalogue_write`
// wrote.
StadiumResult stadium_catalogue_read(const char *path, struct StadiumCatalogue **catalogue);

// Like `stadium_catalogue_read`, from memory. Errors call the file `name`.
StadiumResult stadium_catalogue_parse(const char *name,
                                      const uint8_t *bytes,
                                      size_t length,
                                      struct StadiumCatalogue **catalogue);

// The whole catalogue as JSON, with every field of every row.
StadiumResult stadium_catalogue_write(const struct StadiumCatalogue *catalogue,
                                      struct StadiumBytes **bytes);

// Frees a catalogue. Crowds that were made with it go on.
void stadium_catalogue_destroy(struct StadiumCatalogue *catalogue);

// Lends the rows of a `StadiumTable`, for as long as the catalogue lives.
StadiumResult stadium_catalogue_rows(const struct StadiumCatalogue *catalogue,
                                     uint32_t table,
                                     const struct StadiumRow **rows,
                                     size_t *count);

// The id of the first row of a `StadiumTable` that has this name.
StadiumResult stadium_catalogue_find(const struct StadiumCatalogue *catalogue,
                                     uint32_t table,
                                     const char *name,
                                     uint32_t *id);

// Seats everyone and computes frame 0.
StadiumResult stadium_crowd_create(const struct StadiumVenue *venue,
                                   const struct StadiumCrowdOptions *options,
                                   struct StadiumCrowd **crowd);

// Frees a crowd, and waits for its own threads to end. It does not wait for jobs that the host has.
void stadium_crowd_destroy(struct StadiumCrowd *crowd);

// Waits for the last frame, starts one that is `seconds` later, and gives the last. A step of 0
// pauses the crowd exactly.
StadiumResult stadium_crowd_step(struct StadiumCrowd *crowd,
                                 double seconds,
                                 const struct StadiumFrame **frame);

// Like `stadium_crowd_step`, but never waits. If the tasks are late it gives the older frame again,
// and the time and the events go to the next frame that starts.
StadiumResult stadium_crowd_try_step(struct StadiumCrowd *crowd,
                                     double seconds,
                                     const struct StadiumFrame **frame);

// Jumps up to an hour ahead, waits, and gives a crowd that has settled.
StadiumResult stadium_crowd_skip(struct StadiumCrowd *crowd,
                                 double seconds,
                                 const struct StadiumFrame **frame);

// Waits for the frame in flight and gives it, without starting another.
StadiumResult stadium_crowd_finish(struct StadiumCrowd *crowd, const struct StadiumFrame **frame);

// The frame that was given last, with any cut since.
StadiumResult stadium_crowd_frame(struct StadiumCrowd *crowd, const struct StadiumFrame **frame);

// For weak devices: seated people outside this view get new records only five times a second. The
// 16 numbers lead from the world to clip space, column by column. Null turns thinning off.
StadiumResult stadium_crowd_thin_outside(struct StadiumCrowd *crowd, const float *view_projection);

// Has people follow another playbook from their next decision on. It waits for the frame in flight.
StadiumResult stadium_crowd_set_playbook(struct StadiumCrowd *crowd,
                                         const struct StadiumPlaybook *playbook);

// A new handle to what the ids in this crowd's records stand for. Destroy it too.
StadiumResult stadium_crowd_catalogue(const struct StadiumCrowd *crowd,
                                      struct StadiumCatalogue **catalogue);

// Why the last call that failed on this thread did, in UTF-8. It is never null, and it holds until
// this thread's next failure.
const char *stadium_last_error(void);

// One of the playbook's plays, which favours a `StadiumTeam`. Its importance is from 0 to 4, where
// 1 is ordinary. With a null `place` it is for everyone.
//
// Every event's `time` is a game time within the next step, or `STADIUM_DEFAULT` for that step's end.
StadiumResult stadium_post_play(struct StadiumCrowd *crowd,
                                const char *name,
                                uint32_t team,
                                float importance,
                                const struct StadiumPlace *place,
                                double time);

// A `StadiumTeam` starts to sing, or everyone if it is neutral. A tempo of 0 ends the chant. With
// `seconds` of `STADIUM_DEFAULT` it goes on until then. `place` may be null.
StadiumResult stadium_post_chant(struct StadiumCrowd *crowd,
                                 uint32_t team,
                                 float beats_a_minute,
                                 float seconds,
                                 const struct StadiumPlace *place,
                                 double time);

// Those nearest to a point try to start the wave. It takes about 25.
StadiumResult stadium_post_wave(struct StadiumCrowd *crowd,
                                struct StadiumVec3 point,
                                uint32_t starters,
                                double time);

// The stand nearest to a point shows a picture, a card per person. `rgba` is sRGB with alpha, the
// top row first. With a `place`, which may be null, the picture is stretched over that.
StadiumResult stadium_post_cards(struct StadiumCrowd *crowd,
                                 const uint8_t *rgba,
                                 size_t length,
                                 uint32_t width,
                                 uint32_t height,
                                 struct StadiumVec3 point,
                                 float seconds,
                                 const struct StadiumPlace *place,
                                 double time);

// Rain starts or stops.
StadiumResult stadium_post_rain(struct StadiumCrowd *crowd, bool raining, double time);

// Those who are outside come in and find their seats.
StadiumResult stadium_post_gates_open(struct StadiumCrowd *crowd, double time);

// A break in which a share of the crowd, up to a half, leaves its seats. `STADIUM_DEFAULT` is the
// playbook's share, or its length.
StadiumResult stadium_post_interval(struct StadiumCrowd *crowd,
                                    float share,
                                    float seconds,
                                    double time);

// It is over, and everyone leaves.
StadiumResult stadium_post_end(struct StadiumCrowd *crowd, double time);

// An exit closes, or opens again. `id` is a `StadiumExit`'s.
StadiumResult stadium_post_exit(struct StadiumCrowd *crowd, uint32_t id, bool open, double time);

// Moves a `StadiumGazeTarget`, from a game time within the next step or, with `STADIUM_DEFAULT`,
// from that step's start.
StadiumResult stadium_crowd_aim(struct StadiumCrowd *crowd,
                                uint32_t target,
                                struct StadiumVec3 position,
                                double time);

// A frame's number, time and counts.
StadiumResult stadium_frame_info(const struct StadiumFrame *frame, struct StadiumFrameInfo *info);

// How many slices the records lie in. With `STADIUM_OUTPUT_CHANGES` and in a replay, the first call
// for slices in a frame evaluates everyone.
StadiumResult stadium_frame_slice_count(const struct StadiumFrame *frame, size_t *count);

// Lends one slice of records, where the workers wrote it. One after another, the slices hold
// everyone in order of id. Skip the records that are flagged absent.
StadiumResult stadium_frame_slice(const struct StadiumFrame *frame,
                                  size_t index,
                                  const struct StadiumRecord **records,
                                  size_t *count);

// Evaluates one person, and reads no others. If they are in neither the venue nor the street, it
// is flagged absent.
StadiumResult stadium_frame_record(const struct StadiumFrame *frame,
                                   uint32_t id,
                                   struct StadiumRecord *record);

// Lends everyone's timed state, by id.
StadiumResult stadium_frame_states(const struct StadiumFrame *frame,
                                   const struct StadiumState **states,
                                   size_t *count);

// Lends the ids of those whose states have changed since the cursor was last used, until it next
// is. One may come twice. A cursor that is new, far behind or from another crowd gets everyone.
StadiumResult stadium_frame_changes(const struct StadiumFrame *frame,
                                    struct StadiumCursor *cursor,
                                    const uint32_t **ids,
                                    size_t *count);

// Lends what it takes, beside a state, to evaluate someone on the GPU: the constants, and for each
// section the mood around its home fans and around its away fans.
StadiumResult stadium_frame_environment(const struct StadiumFrame *frame,
                                        const struct StadiumConstants **constants,
                                        const uint8_t **moods,
                                        size_t *count);

// Writes each section's sound, by id. `count` must be the number of the venue's sections.
StadiumResult stadium_frame_sounds(const struct StadiumFrame *frame,
                                   struct StadiumSound *sounds,
                                   size_t count);

// A digest of everyone's record, which the frame rate, the platform and the threads never change.
StadiumResult stadium_frame_hash(const struct StadiumFrame *frame, uint64_t *hash);

// A cursor that has seen nothing.
StadiumResult stadium_cursor_create(struct StadiumCursor **cursor);

// Frees a cursor.
void stadium_cursor_destroy(struct StadiumCursor *cursor);

// From now on, keeps the last `seconds` for `stadium_crowd_replay`. With 0, keeps nothing, as at first.
StadiumResult stadium_crowd_keep_replay(struct StadiumCrowd *crowd,
                                        double seconds);

// What has been kept, up to the frame that you hold.
StadiumResult stadium_crowd_replay(const struct StadiumCrowd *crowd, struct StadiumReplay **replay);

// The first and the last game time that a replay covers.
StadiumResult stadium_replay_span(const struct StadiumReplay *replay, double *first, double *last);

// The crowd at a game time in the replay's span, in any order.
StadiumResult stadium_replay_at(struct StadiumReplay *replay,
                                double time,
                                const struct StadiumFrame **frame);

// A replay as a file, which `stadium render --replay` also reads.
StadiumResult stadium_replay_write(const struct StadiumReplay *replay, struct StadiumBytes **bytes);

// Reads a replay's file, and checks it against the venue and the catalogue that it is to be drawn with.
StadiumResult stadium_replay_parse(const uint8_t *bytes,
                                   size_t length,
                                   const struct StadiumVenue *venue,
                                   const struct StadiumCatalogue *catalogue,
                                   struct StadiumReplay **replay);

// Frees a replay.
void stadium_replay_destroy(struct StadiumReplay *replay);

// Waits for the frame in flight, and copies the whole crowd.
StadiumResult stadium_crowd_checkpoint(struct StadiumCrowd *crowd,
                                       struct StadiumCheckpoint **checkpoint);

// Puts a crowd back as it was at one of its own checkpoints, any number of times.
StadiumResult stadium_crowd_restore(struct StadiumCrowd *crowd,
                                    const struct StadiumCheckpoint *checkpoint);

// Frees a checkpoint.
void stadium_checkpoint_destroy(struct StadiumCheckpoint *checkpoint);

// A saved game, for the `saved_game` of a later crowd's options. It waits for the frame in flight.
StadiumResult stadium_crowd_save(struct StadiumCrowd *crowd, struct StadiumBytes **bytes);

// Lends the bytes, for as long as their handle lives.
StadiumResult stadium_bytes_data(const struct StadiumBytes *bytes,
                                 const uint8_t **data,
                                 size_t *count);

// Frees bytes.
void stadium_bytes_destroy(struct StadiumBytes *bytes);

// Runs a job on this thread, and frees it. Run each job once, even after its crowd is destroyed: it
// then only frees its share of the crowd's memory.
StadiumResult stadium_job_run(struct StadiumJob *job);

// Fills in every default. `size` is the size of the struct.
StadiumResult stadium_crowd_options_init(struct StadiumCrowdOptions *options, size_t size);

// Gives an order, at a game time within the next step or, with `STADIUM_DEFAULT`, at that step's
// start. Here and wherever people are changed, `changed` says who was, and may be null.
StadiumResult stadium_crowd_direct(struct StadiumCrowd *crowd,
                                   const struct StadiumSelection *people,
                                   const struct StadiumOrder *order,
                                   double time,
                                   struct StadiumIds *changed);

// Puts seated people in the middle of their reactions to a play that favours a `StadiumTeam`, in
// the frame that you hold. With `seconds` of `STADIUM_DEFAULT`, each lasts as the playbook says.
StadiumResult stadium_crowd_cut_reacting(struct StadiumCrowd *crowd,
                                         const struct StadiumSelection *people,
                                         const char *play,
                                         uint32_t team,
                                         float seconds,
                                         struct StadiumIds *changed);

// Puts seated people in the middle of a motion, in the frame that you hold. `STADIUM_DEFAULT` is 5 s.
StadiumResult stadium_crowd_cut_playing(struct StadiumCrowd *crowd,
                                        const struct StadiumSelection *people,
                                        uint32_t motion,
                                        uint32_t face,
                                        float seconds,
                                        struct StadiumIds *changed);

// Clears walkers from a shot, in the frame that you hold. Spectators are in their seats at once,
// and staff are out of sight for `seconds`.
StadiumResult stadium_crowd_seat_walkers(struct StadiumCrowd *crowd,
                                         const struct StadiumSelection *people,
                                         float seconds,
                                         struct StadiumIds *changed);

// Takes people out of the venue in the next step, and frees their seats.
StadiumResult stadium_crowd_dismiss(struct StadiumCrowd *crowd,
                                    const struct StadiumSelection *people,
                                    struct StadiumIds *changed);

// Puts new followers of a `StadiumTeam` in free seats, in the next step.
StadiumResult stadium_crowd_admit(struct StadiumCrowd *crowd,
                                  const uint32_t *seats,
                                  size_t count,
                                  uint32_t team,
                                  struct StadiumIds *changed);

// The person with this id.
StadiumResult stadium_crowd_person(const struct StadiumCrowd *crowd,
                                   uint32_t id,
                                   struct StadiumPerson *person);

// The id of whoever has the ticket for a seat, or `STADIUM_NOBODY`.
StadiumResult stadium_crowd_holder(const struct StadiumCrowd *crowd, uint32_t seat, uint32_t *id);

// The built-in playbook of a `StadiumSport`.
StadiumResult stadium_playbook_builtin(uint32_t sport, struct StadiumPlaybook **playbook);

// Reads a playbook, and checks it against the catalogue that it is to run on.
StadiumResult stadium_playbook_read(const char *path,
                                    const struct StadiumCatalogue *catalogue,
                                    struct StadiumPlaybook **playbook);

// Like `stadium_playbook_read`, from memory. Errors call the file `name`.
StadiumResult stadium_playbook_parse(const char *name,
                                     const uint8_t *bytes,
                                     size_t length,
                                     const struct StadiumCatalogue *catalogue,
                                     struct StadiumPlaybook **playbook);

// Frees a playbook. Crowds that were made with it go on.
void stadium_playbook_destroy(struct StadiumPlaybook *playbook);

// Lends the plays, for as long as the playbook lives.
StadiumResult stadium_playbook_plays(const struct StadiumPlaybook *playbook,
                                     const struct StadiumPlay **plays,
                                     size_t *count);

// The built-in venue of a `StadiumSport`, with room for this many people, or at its usual size for
// `STADIUM_DEFAULT`.
StadiumResult stadium_venue_builtin(uint32_t sport, int32_t people, struct StadiumVenue **venue);

// Reads a `venue.toml`, a folder that holds one, or a seat CSV. `options` may be null.
StadiumResult stadium_venue_read(const char *path,
                                 const struct StadiumVenueOptions *options,
                                 struct StadiumVenue **venue);

// Like `stadium_venue_read`, from memory. Errors call the file `name`. `seats` is the seat CSV that
// a `venue.toml` names, or null if it names none.
StadiumResult stadium_venue_parse(const char *name,
                                  const uint8_t *bytes,
                                  size_t length,
                                  const uint8_t *seats,
                                  size_t seats_length,
                                  const struct StadiumVenueOptions *options,
                                  struct StadiumVenue **venue);

// Frees a venue. Crowds that were made in it go on.
void stadium_venue_destroy(struct StadiumVenue *venue);

// Lends the sections, in order of id, for as long as the venue lives.
StadiumResult stadium_venue_sections(const struct StadiumVenue *venue,
                                     const struct StadiumSection **sections,
                                     size_t *count);

// Lends the exits, for as long as the venue lives.
StadiumResult stadium_venue_exits(const struct StadiumVenue *venue,
                                  const struct StadiumExit **exits,
                                  size_t *count);

// How many seats there are. Their ids run from 0.
StadiumResult stadium_venue_seat_count(const struct StadiumVenue *venue, uint32_t *count);

// The seat with this id.
StadiumResult stadium_venue_seat(const struct StadiumVenue *venue,
                                 uint32_t id,
                                 struct StadiumSeat *seat);

// The id of the seat with these labels.
StadiumResult stadium_venue_find_seat(const struct StadiumVenue *venue,
                                      const char *section,
                                      const char *row,
                                      const char *seat,
                                      uint32_t *id);

// Where a point of interest is, such as `scoreboard`.
StadiumResult stadium_venue_point(const struct StadiumVenue *venue,
                                  const char *name,
                                  struct StadiumVec3 *point);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* STADIUM_H */
