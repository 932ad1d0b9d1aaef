// The benchmark's yardstick: read THREADS MEBIBYTES prints the bandwidth, in
// GB/s, of the best of several loops, each the median of five runs.
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum { PASSES = 2 };

typedef uint64_t line __attribute__((vector_size(64)));
typedef uint64_t (*loop)(const line *, size_t);

static uint64_t words(const line *p, size_t n) {
	const uint64_t *w = (const uint64_t *)p;
	uint64_t sum = 0;
	for (size_t i = 0; i < 8 * n; i++) sum += w[i];
	return sum;
}

#define LOOP(name, streams, ahead)                                      \
	static uint64_t name(const line *p, size_t n) {                     \
		line sum = {0};                                                 \
		n /= streams;                                                   \
		for (size_t i = 0; i < n; i++)                                  \
			for (int s = 0; s < streams; s++) {                         \
				if (ahead) __builtin_prefetch(p + s * n + i + ahead, 0, 2); \
				sum += p[s * n + i];                                    \
			}                                                           \
		uint64_t total = 0;                                             \
		for (int i = 0; i < 8; i++) total += sum[i];                    \
		return total;                                                   \
	}
LOOP(one, 1, 0)
LOOP(one_ahead, 1, 64)
LOOP(four, 4, 0)
LOOP(four_ahead, 4, 16)
LOOP(eight, 8, 0)

static uint64_t fill(const line *p, size_t n) {
	uint64_t *w = (uint64_t *)p;
	for (size_t i = 0; i < 8 * n; i++) w[i] = (uintptr_t)(w + i) * 0x9e3779b97f4a7c15u;
	return 0;
}

struct job { pthread_t thread; loop run; const line *first; size_t lines; volatile uint64_t sum; };

static void *work(void *arg) {
	struct job *j = arg;
	for (int pass = 0; pass < PASSES; pass++) j->sum = j->run(j->first, j->lines);
	return NULL;
}

static double now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec + t.tv_nsec / 1e9;
}

static double timed(loop run, const line *buffer, size_t lines, int threads) {
	struct job jobs[threads];
	double start = now();
	for (int t = 0; t < threads; t++) {
		jobs[t] = (struct job){.run = run, .first = buffer + t * lines, .lines = lines};
		if (pthread_create(&jobs[t].thread, NULL, work, &jobs[t])) exit(1);
	}
	for (int t = 0; t < threads; t++) pthread_join(jobs[t].thread, NULL);
	return sizeof(line) * lines * threads * PASSES / 1e9 / (now() - start);
}

static int ascending(const void *a, const void *b) {
	double x = *(const double *)a, y = *(const double *)b;
	return (x > y) - (x < y);
}

int main(int argc, char **argv) {
	if (argc != 3) return 2;
	int threads = atoi(argv[1]);
	size_t size = (size_t)atoi(argv[2]) << 20, lines = size / sizeof(line) / threads / 8 * 8;
	line *buffer = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_ANON | MAP_PRIVATE, -1, 0);
	if (buffer == MAP_FAILED) return 1;
#ifdef MADV_HUGEPAGE
	madvise(buffer, size, MADV_HUGEPAGE);
#endif
	timed(fill, buffer, lines, threads);

	loop loops[] = {words, one, one_ahead, four, four_ahead, eight};
	double best = 0;
	for (size_t l = 0; l < sizeof loops / sizeof *loops; l++) {
		double rates[5];
		for (int r = 0; r < 5; r++) rates[r] = timed(loops[l], buffer, lines, threads);
		qsort(rates, 5, sizeof *rates, ascending);
		if (rates[2] > best) best = rates[2];
	}
	printf("%f\n", best);
	return 0;
}
