/* Checks pcgd.h against test vectors on standard input, such as ../vectors.txt, and passes over the kinds
 * of line that it has no use for. It prints how many answers it compared. It is also valid C++. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "pcgd.h"

enum { MAX_LINE = 1 << 23, MAX_BLOCKS = 1 << 18 };

static char line[MAX_LINE];
static long line_number;
static const char *const statuses[] = {"ok", "bad-grid", "no-page", "bad-size", "bad-digest"};
static const char *const grounds[] = {"absent", "hole", "solid"};

/* Each buffer is a block of its exact size, so that a sanitizer sees any read beyond it. */
static void *blocks[MAX_BLOCKS];
static size_t block_count;

static void require(int ok, const char *complaint) {
    if (ok) return;
    fprintf(stderr, "line %ld: %s\n", line_number, complaint);
    exit(1);
}

static void *allocate(size_t size) {
    require(block_count < MAX_BLOCKS, "too many pages");
    blocks[block_count] = malloc(size ? size : 1);
    require(blocks[block_count] != NULL, "out of memory");
    return blocks[block_count++];
}

static void free_all(void) {
    while (block_count > 0) free(blocks[--block_count]);
}

static const char *word(void) {
    const char *w = strtok(NULL, " \r\n");
    require(w != NULL, "too few words");
    return w;
}

static int64_t number(void) { return strtoll(word(), NULL, 10); }

/* "-" stands for no bytes. */
static const uint8_t *bytes(size_t *size) {
    const char *hex = word();
    uint8_t *data = (uint8_t *)allocate(*size = strlen(hex) / 2);
    for (size_t i = 0; i < *size; i++) {
        char pair[3] = {hex[2 * i], hex[2 * i + 1], 0};
        data[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return data;
}

static void expect(pcgd_status got) { require(strcmp(word(), statuses[got]) == 0, pcgd_status_text(got)); }

static void check_hash(void) {
    uint8_t got[PCGD_DIGEST_BYTES], want[PCGD_DIGEST_BYTES];
    size_t size;
    const uint8_t *data = bytes(&size);
    pcgd_sha256(data, size, got);
    require(pcgd_parse_digest(word(), want), "not a digest");
    require(memcmp(got, want, sizeof got) == 0, "the digest differs");
}

static void check_open(pcgd_world *world, int holes) {
    uint8_t digest[PCGD_DIGEST_BYTES];
    pcgd_grid g;
    size_t size;
    if (!holes) free_all();
    g.x_mm = number();
    g.z_mm = number();
    g.columns = (uint32_t)number();
    g.rows = (uint32_t)number();
    g.spacing_mm = number();
    g.tile = (uint32_t)number();
    int32_t low = holes ? 0 : (int32_t)number(), high = holes ? 0 : (int32_t)number();
    require(pcgd_parse_digest(word(), digest), "not a digest");
    const uint8_t *digests = bytes(&size);
    size_t count = size / PCGD_DIGEST_BYTES;
    const uint8_t **slots = (const uint8_t **)allocate(count * sizeof *slots);
    expect(holes ? pcgd_open_holes(world, g, digest, digests, slots, count) : pcgd_open(world, g, low, high, digest, digests, slots, count));
}

static void check_page(pcgd_world *world, int drop) {
    const char *output = word();
    pcgd_layer *layer = strcmp(output, "height") == 0 ? &world->tiles : strcmp(output, "holes") == 0 ? &world->holes : NULL;
    uint32_t x = (uint32_t)number(), z = (uint32_t)number();
    size_t size;
    if (layer && drop) {
        pcgd_drop(layer, x, z);
    } else if (layer) {
        const uint8_t *data = bytes(&size);
        expect(pcgd_put(layer, x, z, data, size));
    }
}

static void check_point(const pcgd_world *world) {
    int64_t x = number(), z = number();
    int32_t y, n[3];
    char got[160];
    pcgd_ground ground = pcgd_height(world, x, z, &y);
    require(pcgd_normal(world, x, z, n) == ground, "height and normal disagree on the ground");
    if (strcmp(word(), grounds[ground]) == 0 && number() == y && number() == n[0] && number() == n[1] && number() == n[2]) return;
    snprintf(got, sizeof got, "at %" PRId64 " %" PRId64 ", got %s %" PRId32 " %" PRId32 " %" PRId32 " %" PRId32, x, z, grounds[ground], y, n[0], n[1], n[2]);
    require(0, got);
}

int main(void) {
    static pcgd_world world;
    long points = 0;
    while (line_number++, fgets(line, sizeof line, stdin)) {
        const char *kind = strtok(line, " \r\n");
        if (!kind) continue;
        if (strcmp(kind, "sha256") == 0) check_hash();
        if (strcmp(kind, "field") == 0) check_open(&world, 0);
        if (strcmp(kind, "holes") == 0) check_open(&world, 1);
        if (strcmp(kind, "page") == 0) check_page(&world, 0);
        if (strcmp(kind, "drop") == 0) check_page(&world, 1);
        if (strcmp(kind, "at") == 0) check_point(&world), points++;
    }
    free_all();
    printf("%ld\n", points);
    return 0;
}
