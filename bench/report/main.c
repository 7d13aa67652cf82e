/* Times all that `latido report --html` does on a million frames, beside a bare C reader. */
#include "report/report_html.h"
#include "shared/capture/lines.h"

#include <latido/loop.h>
#include <latido/math.h>

#include <stdlib.h>
#include <string.h>

#define CAPTURE_PATH "bench-report.tmp.csv"
#define PAGE_PATH "bench-report.tmp.html"

#define MOST_SECONDS 2.0
/* Of the cost of a frame, when there are four times as many: 1 is linear, and 4 quadratic. */
#define MOST_GROWTH 2.0
#define MOST_REFUSAL_MS 50.0

enum {
    FRAMES = 1000000,
    LINE_SIZE = 1024
};

/* A row is `before`, a frame time and `after`. */
typedef struct shape {
    const char *name, *header, *before, *after;
    int time_column;
    bool many_streams; /* every row starts with a new process */
} shape;

static const shape shapes[] = {
    { "list", "frametime", "", "", 0, false },
    { "frame log",
      "frame,frame_ms,input_ms,update_ms,draw_ms,present_ms,wait_ms,ticks,alpha,dropped_ms",
      "123456,", ",0.052,1.204,3.310,0.871,11.230,1,0.4375,0.000", 1, false },
    { "PresentMon",
      "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,PresentFlags,"
      "AllowsTearing,PresentMode,FrameType,TimeInQPC,MsBetweenSimulationStart,MsBetweenPresents,"
      "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t",
      "game.exe,4242,0x1F2E3D4C5B6,DXGI,1,0,0,Composed: Flip,Application,1234567890123,NA,",
      ",16.66670000000000,0.25000000000000,0.50000000000000,12.3456,NA,1234567890123,16.6667,"
      "16.4167,0.2500,1.0000,10.0000,2.0000,8.0000,0.0000,NA,1000.0000,NA,NA,NA,NA",
      11, false },
    { "many streams", "Application,ProcessID,MsBetweenPresents", "", "", 2, true },
};

typedef struct usage {
    size_t bytes, peak;
} usage;

/* Each block starts with its size. */
static void *counting_allocator(void *user, void *block, size_t size)
{
    enum {
        HEADER = 16
    };
    usage *memory = user;
    size_t *start = block ? (size_t *)((char *)block - HEADER) : NULL;
    size_t had = start ? *start : 0;
    if (size == 0) {
        memory->bytes -= had;
        free(start);
        return NULL;
    }
    size_t *moved = realloc(start, size + HEADER);
    if (!moved)
        return NULL;
    *moved = size;
    memory->bytes += size - had;
    memory->peak = memory->bytes > memory->peak ? memory->bytes : memory->peak;
    return (char *)moved + HEADER;
}

static void require(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "bench-report: %s\n", lt_error());
    remove(CAPTURE_PATH);
    exit(1);
}

static void write_capture(const shape *form, int frames)
{
    FILE *file = lt_file_open(CAPTURE_PATH, "wb");
    require(file != NULL);
    lt_random random = lt_random_seed(1);
    fprintf(file, "%s\n", form->header);
    for (int i = 0; i < frames; i++) {
        if (form->many_streams)
            fprintf(file, "p%d.exe,%d,", i, i);
        int time = lt_random_int(&random, 100000, 250000);
        fprintf(file, "%s%d.%04d%s\n", form->before, time / 10000, time % 10000, form->after);
    }
    require(fclose(file) == 0 || lt_fail("cannot write " CAPTURE_PATH));
}

static double seconds_since(int64_t start_ns)
{
    return (double)(lt_now_ns() - start_ns) / 1e9;
}

typedef struct cost {
    double seconds, bytes, p99_ms;
} cost;

static cost run_report(void)
{
    usage memory = { 0 };
    lt_set_allocator(counting_allocator, &memory);
    int64_t start_ns = lt_now_ns();
    capture frames;
    figures result;
    require(capture_read(&frames, CAPTURE_PATH, NULL) && figures_compute(&result, &frames) &&
            report_write_html(PAGE_PATH, CAPTURE_PATH, &frames, &result));
    figures_free(&result);
    capture_free(&frames);
    lt_set_allocator(NULL, NULL);
    return (cost){ seconds_since(start_ns), (double)memory.peak, result.frame.p99_ms };
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The peer: fgets, strtod and qsort on one known column of a clean file. */
static cost run_bare(const shape *form)
{
    int64_t start_ns = lt_now_ns();
    FILE *file = lt_file_open(CAPTURE_PATH, "rb");
    double *times = lt_alloc(FRAMES, sizeof *times);
    char line[LINE_SIZE];
    require(file && times && fgets(line, sizeof line, file));
    size_t count = 0;
    while (count < FRAMES && fgets(line, sizeof line, file)) {
        const char *cell = line;
        for (int i = 0; i < form->time_column; i++)
            cell = strchr(cell, ',') + 1;
        times[count++] = strtod(cell, NULL);
    }
    qsort(times, count, sizeof *times, compare_times);
    double p99_ms = percentile(times, count, 0.99);
    lt_free(times);
    fclose(file);
    return (cost){ seconds_since(start_ns), 0, p99_ms };
}

static cost best_report(const shape *form, int frames, int runs)
{
    write_capture(form, frames);
    cost best = run_report();
    for (int i = 1; i < runs; i++)
        best.seconds = fmin(best.seconds, run_report().seconds);
    return best;
}

static double refusal_ms(void)
{
    FILE *file = lt_file_open(CAPTURE_PATH, "wb");
    require(file != NULL);
    bool made = fseek(file, LINES_MAX_FILE_SIZE, SEEK_SET) == 0 && fputc('\n', file) != EOF;
    require((fclose(file) == 0 && made) || lt_fail("cannot write " CAPTURE_PATH));
    int64_t start_ns = lt_now_ns();
    capture frames;
    require(!capture_read(&frames, CAPTURE_PATH, NULL) && strstr(lt_error(), "larger than"));
    return seconds_since(start_ns) * 1e3;
}

int main(int argc, char **argv)
{
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fputs("usage: bench-report [--quick]\n", stderr);
        return 2;
    }
    int runs = quick ? 2 : 5;
    double slowest = 0, time_growth = 0, memory_growth = 0, against_bare = 0;
    printf("%-14s %9s %9s %9s %12s %14s\n", "1,000,000 rows", "seconds", "bare C", "peak MB",
           "time growth", "memory growth");
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        const shape *form = &shapes[i];
        cost quarter = best_report(form, FRAMES / 4, runs), whole = best_report(form, FRAMES, runs);
        cost bare = run_bare(form);
        for (int run = 1; run < runs; run++)
            bare.seconds = fmin(bare.seconds, run_bare(form).seconds);
        require(form->many_streams || fabs(bare.p99_ms - whole.p99_ms) < 1e-9 ||
                lt_fail("the two readers disagree"));
        double time = whole.seconds / quarter.seconds / 4, memory = whole.bytes / quarter.bytes / 4;
        printf("%-14s %9.3f %9.3f %9.1f %12.2f %14.2f\n", form->name, whole.seconds, bare.seconds,
               whole.bytes / 1e6, time, memory);
        slowest = fmax(slowest, whole.seconds);
        time_growth = fmax(time_growth, time);
        memory_growth = fmax(memory_growth, memory);
        against_bare = fmax(against_bare, whole.seconds / bare.seconds);
    }
    double refusal = refusal_ms();
    remove(CAPTURE_PATH);
    remove(PAGE_PATH);
    printf(
        "report, at worst: %.2f s (target %g), %.2fx a bare reader's time, growth %.2fx linear in "
        "time and %.2fx in memory (target %g), refusal in %.2f ms (target %g)\n",
        slowest, MOST_SECONDS, against_bare, time_growth, memory_growth, MOST_GROWTH, refusal,
        MOST_REFUSAL_MS);
    return slowest >= MOST_SECONDS || fmax(time_growth, memory_growth) > MOST_GROWTH ||
           refusal > MOST_REFUSAL_MS;
}
