// Loads and unloads the library 100 times, as an editor does. The host's workers outlive every load.
// It prints the crowd's hash, which must be the same with each way of running the tasks.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "stadium.h"

enum { LOADS = 100, WORKERS = 3, WORKER_STACK_BYTES = 64 << 10, MOST_JOBS = 64 };
enum { OWN_THREADS, HOST_WORKERS, INLINE, LATE, NO_THREADS, WAYS };

static void *library;

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define API(name) ((__typeof__(name) *)dlsym(library, #name))
#define CALL(name, ...) REQUIRE(API(name)(__VA_ARGS__) == STADIUM_RESULT_OK)

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    StadiumJob *jobs[MOST_JOBS];
    int queued, running, done, is_paused, is_over;
} host = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void submit(void *user, StadiumJob *job) {
    REQUIRE(user == &host);
    pthread_mutex_lock(&host.lock);
    REQUIRE(host.queued < MOST_JOBS);
    host.jobs[host.queued++] = job;
    pthread_cond_broadcast(&host.changed);
    pthread_mutex_unlock(&host.lock);
}

static void run_inline(void *user, StadiumJob *job) {
    (void)user;
    CALL(stadium_job_run, job);
}

static void *work(void *unused) {
    pthread_mutex_lock(&host.lock);
    while (!host.is_over) {
        if (host.queued == 0 || host.is_paused) {
            pthread_cond_wait(&host.changed, &host.lock);
            continue;
        }
        StadiumJob *job = host.jobs[--host.queued];
        host.running++;
        pthread_mutex_unlock(&host.lock);
        CALL(stadium_job_run, job);
        pthread_mutex_lock(&host.lock);
        host.running--;
        host.done++;
        pthread_cond_broadcast(&host.changed);
    }
    pthread_mutex_unlock(&host.lock);
    return unused;
}

static void set(int *flag, int value) {
    pthread_mutex_lock(&host.lock);
    *flag = value;
    pthread_cond_broadcast(&host.changed);
    pthread_mutex_unlock(&host.lock);
}

static void drain(void) {
    set(&host.is_paused, 0);
    pthread_mutex_lock(&host.lock);
    while (host.queued + host.running > 0) {
        pthread_cond_wait(&host.changed, &host.lock);
    }
    pthread_mutex_unlock(&host.lock);
}

// The kernel lists a thread for a moment after it has been joined.
static int has_threads(int expected) {
    for (int attempt = 0; attempt < 2000; attempt++, usleep(1000)) {
        int threads = 0;
        DIR *tasks = opendir("/proc/self/task");
        for (struct dirent *task; (task = readdir(tasks));) {
            threads += task->d_name[0] != '.';
        }
        closedir(tasks);
        if (threads == expected) {
            return 1;
        }
    }
    return 0;
}

static uint64_t play(int way, const char *pack) {
    StadiumVenue *venue;
    StadiumCatalogue *catalogue;
    StadiumCrowd *crowd;
    StadiumCrowdOptions options;
    const StadiumFrame *frame;
    uint64_t hash;
    CALL(stadium_catalogue_read, pack, &catalogue);
    API(stadium_catalogue_destroy)(catalogue);
    CALL(stadium_venue_builtin, STADIUM_SPORT_BASEBALL, 1000, &venue);
    CALL(stadium_crowd_options_init, &options, sizeof options);
    options.threads = way == NO_THREADS ? 0 : WORKERS;
    options.submit = way == INLINE ? run_inline : way == HOST_WORKERS || way == LATE ? submit : NULL;
    options.user = &host;
    set(&host.is_paused, way == LATE);
    CALL(stadium_crowd_create, venue, &options, &crowd);
    REQUIRE(has_threads(1 + WORKERS + (way == OWN_THREADS ? WORKERS : 0)));

    REQUIRE(API(stadium_crowd_step)(crowd, -1, &frame) == STADIUM_RESULT_VALUE);
    CALL(stadium_post_interval, crowd, 0.3f, STADIUM_DEFAULT, STADIUM_DEFAULT);
    CALL(stadium_post_play, crowd, "home_run", STADIUM_TEAM_HOME, 1, NULL, STADIUM_DEFAULT);
    for (int number = 0; number < 20; number++) {
        CALL(stadium_crowd_step, crowd, 0.25, &frame);
        // The workers then do the whole frame, and this thread none of it.
        if (way == HOST_WORKERS && number % 2) {
            drain();
        }
    }
    CALL(stadium_crowd_finish, crowd, &frame);
    CALL(stadium_frame_hash, frame, &hash);

    // It is destroyed with a frame in flight.
    CALL(stadium_crowd_step, crowd, 5, &frame);
    API(stadium_venue_destroy)(venue);
    API(stadium_crowd_destroy)(crowd);
    drain();
    return hash;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    pthread_t workers[WORKERS];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, WORKER_STACK_BYTES);
    for (int i = 0; i < WORKERS; i++) {
        REQUIRE(pthread_create(&workers[i], &small, work, NULL) == 0);
    }

    uint64_t first = 0;
    size_t warm_bytes = 0;
    for (int load = 0; load < LOADS; load++) {
        REQUIRE((library = dlopen(argv[1], RTLD_NOW)));
        CALL(stadium_check_version, STADIUM_API_VERSION);
        uint64_t hash = play(load % WAYS, argv[2]);
        first = load == 0 ? hash : first;
        REQUIRE(hash == first);
        REQUIRE(has_threads(1 + WORKERS));
        REQUIRE(dlclose(library) == 0);
        REQUIRE(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
        warm_bytes = load == 2 * WAYS - 1 ? mallinfo2().uordblks : warm_bytes;
    }
    REQUIRE(host.done >= LOADS);
    REQUIRE(mallinfo2().uordblks < warm_bytes + (32 << 10));

    // A destructor that the library had left on these threads would crash now.
    set(&host.is_over, 1);
    for (int i = 0; i < WORKERS; i++) {
        pthread_join(workers[i], NULL);
    }
    printf("%016" PRIx64 "\n", first);
}
