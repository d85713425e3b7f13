/* pcgd.h verifies the raw tiles of a pcgd world, and answers height and normal with the same integers
 * as the Go queries. It is C99 and C++11, allocates nothing, and uses no floats.
 *
 *   1. Fill a pcgd_grid from the descriptor, and give pcgd_open the list of tile digests.
 *   2. Give pcgd_put each tile that you want, in any order.
 *   3. If the descriptor has a mask named "holes", do the same with pcgd_open_holes.
 *   4. Call pcgd_height and pcgd_normal.
 *
 * Every buffer stays the caller's, and must neither move nor change while the world uses it. Any number
 * of threads may query a world while none changes it. Lengths are millimetres; x runs east, y up and
 * z south. Names that end in an underscore are private. docs/queries.md specifies the answers. */
#ifndef PCGD_H
#define PCGD_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define PCGD_DIGEST_BYTES 32

/* The limits of any world. The arithmetic below is sized for them. */
#define PCGD_MAX_SIDE 16385   /* samples */
#define PCGD_MAX_TILE 4096    /* cells */
#define PCGD_MAX_PAGES 65536  /* of one layer */
#define PCGD_MAX_STEP 1024    /* how many times coarser than the ground a mask is */
#define PCGD_MAX_SPACING_MM INT64_C(10000000)
#define PCGD_MAX_HEIGHT_MM INT64_C(1000000000)
#define PCGD_MAX_POSITION_MM (INT64_C(1) << 55)

typedef enum pcgd_status {
    PCGD_OK,
    PCGD_BAD_GRID,
    PCGD_NO_PAGE,
    PCGD_BAD_SIZE,
    PCGD_BAD_DIGEST
} pcgd_status;

typedef enum pcgd_ground {
    PCGD_ABSENT, /* outside the world, or a page there has not been put; the results are 0 */
    PCGD_HOLE,   /* the results are those that the ground would give */
    PCGD_SOLID
} pcgd_ground;

/* A descriptor's grid, with its tile. */
typedef struct pcgd_grid {
    int64_t x_mm, z_mm;
    uint32_t columns, rows;
    int64_t spacing_mm;
    uint32_t tile;
} pcgd_grid;

/* The ground or its holes, cut into across x down pages. A tile is a page of the ground. Read only. */
typedef struct pcgd_layer {
    pcgd_grid grid;
    uint32_t across, down;
    const uint8_t *digests;
    const uint8_t **slots;
} pcgd_layer;

/* A world that is all zero is absent everywhere. */
typedef struct pcgd_world {
    pcgd_layer tiles, holes;
    int32_t z_min_mm, z_max_mm;
    int has_holes;
} pcgd_world;

static inline const char *pcgd_status_text(pcgd_status status) {
    switch (status) {
    case PCGD_OK: return "no error";
    case PCGD_BAD_GRID: return "no world has that grid or height range";
    case PCGD_NO_PAGE: return "the world has no such page";
    case PCGD_BAD_SIZE: return "it has the wrong size";
    case PCGD_BAD_DIGEST: return "it does not match its digest";
    }
    return "unknown status";
}

/* SHA-256, as in FIPS 180-4. */

typedef struct pcgd_hash_ {
    uint32_t state[8];
    uint64_t bytes;
    uint8_t block[64];
} pcgd_hash_;

static inline uint32_t pcgd_rotate_(uint32_t v, int n) { return v >> n | v << (32 - n); }

static inline void pcgd_compress_(uint32_t state[8], const uint8_t *block) {
    static const uint32_t k[64] = {
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
        0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
        0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
        0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
        0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
        0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
        0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
        0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
    };
    uint32_t w[64], a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    int i;
    for (i = 0; i < 16; i++, block += 4)
        w[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
    for (; i < 64; i++) {
        uint32_t early = w[i - 15], late = w[i - 2];
        w[i] = w[i - 16] + (pcgd_rotate_(early, 7) ^ pcgd_rotate_(early, 18) ^ early >> 3) +
               w[i - 7] + (pcgd_rotate_(late, 17) ^ pcgd_rotate_(late, 19) ^ late >> 10);
    }
    for (i = 0; i < 64; i++) {
        uint32_t t1 = h + (pcgd_rotate_(e, 6) ^ pcgd_rotate_(e, 11) ^ pcgd_rotate_(e, 25)) + ((e & f) ^ (~e & g)) + k[i] + w[i];
        uint32_t t2 = (pcgd_rotate_(a, 2) ^ pcgd_rotate_(a, 13) ^ pcgd_rotate_(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g; g = f; f = e; e = d + t1;
        d = c; c = b; b = a; a = t1 + t2;
    }
    state[0] += a; state[1] += b; state[2] += c; state[3] += d;
    state[4] += e; state[5] += f; state[6] += g; state[7] += h;
}

static inline void pcgd_begin_(pcgd_hash_ *h) {
    static const uint32_t first[8] = {
        0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
    };
    memcpy(h->state, first, sizeof first);
    h->bytes = 0;
}

static inline void pcgd_add_(pcgd_hash_ *h, const void *data, size_t size) {
    const uint8_t *in = (const uint8_t *)data;
    while (size > 0) {
        size_t held = (size_t)(h->bytes % 64), n = size < 64 - held ? size : 64 - held;
        if (n < 64) memcpy(h->block + held, in, n);
        if (held + n == 64) pcgd_compress_(h->state, n < 64 ? h->block : in);
        h->bytes += n;
        in += n;
        size -= n;
    }
}

static inline void pcgd_end_(pcgd_hash_ *h, uint8_t digest[PCGD_DIGEST_BYTES]) {
    uint8_t tail[72] = {0x80};
    size_t i, padding = (size_t)(64 - (h->bytes + 8) % 64);
    for (i = 0; i < 8; i++) tail[padding + i] = (uint8_t)(h->bytes * 8 >> (56 - 8 * i));
    pcgd_add_(h, tail, padding + 8);
    for (i = 0; i < PCGD_DIGEST_BYTES; i++) digest[i] = (uint8_t)(h->state[i / 4] >> (24 - 8 * (i % 4)));
}

static inline void pcgd_sha256(const void *data, size_t size, uint8_t digest[PCGD_DIGEST_BYTES]) {
    pcgd_hash_ h;
    pcgd_begin_(&h);
    pcgd_add_(&h, data, size);
    pcgd_end_(&h, digest);
}

/* Reads a digest from a string of exactly 64 lower-case hex digits. Returns 0 for any other string. */
static inline int pcgd_parse_digest(const char *hex, uint8_t digest[PCGD_DIGEST_BYTES]) {
    int i;
    for (i = 0; i < 2 * PCGD_DIGEST_BYTES; i++) {
        int c = hex[i], digit = c >= '0' && c <= '9' ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
        if (digit < 0) return 0;
        digest[i / 2] = (uint8_t)(i % 2 ? digest[i / 2] | digit : digit << 4);
    }
    return hex[i] == 0;
}

/* The canonical bytes of docs/determinism.md. */

static inline void pcgd_add_number_(pcgd_hash_ *h, int64_t v, size_t size) {
    uint8_t bytes[8];
    size_t i;
    for (i = 0; i < 8; i++) bytes[i] = (uint8_t)((uint64_t)v >> 8 * i);
    pcgd_add_(h, bytes, size);
}

static inline void pcgd_add_text_(pcgd_hash_ *h, const char *text) {
    pcgd_add_number_(h, (int64_t)strlen(text), 4);
    pcgd_add_(h, text, strlen(text));
}

static inline void pcgd_add_grid_(pcgd_hash_ *h, const pcgd_grid *g) {
    pcgd_add_number_(h, g->x_mm, 8);
    pcgd_add_number_(h, g->z_mm, 8);
    pcgd_add_number_(h, g->columns, 4);
    pcgd_add_number_(h, g->rows, 4);
    pcgd_add_number_(h, g->spacing_mm, 8);
    pcgd_add_number_(h, g->tile, 4);
}

/* Pages. */

static inline int pcgd_within_(int64_t v, int64_t low, int64_t high) { return low <= v && v <= high; }

static inline int pcgd_addressable_(int64_t x_mm, int64_t z_mm) {
    return pcgd_within_(x_mm, -PCGD_MAX_POSITION_MM, PCGD_MAX_POSITION_MM) &&
           pcgd_within_(z_mm, -PCGD_MAX_POSITION_MM, PCGD_MAX_POSITION_MM);
}

static inline uint32_t pcgd_pages_along_(uint32_t samples, uint32_t tile) { return (samples - 2) / tile + 1; }

/* Neighbours share a border, and the last page is cropped. */
static inline uint32_t pcgd_page_side_(uint32_t samples, uint32_t tile, uint32_t page) {
    return samples - page * tile <= tile ? samples - page * tile : tile + 1;
}

/* Returns how many pages a grid has, or 0 if it is beyond the limits. */
static inline size_t pcgd_page_count(const pcgd_grid *g) {
    uint32_t count;
    if (!pcgd_within_(g->columns, 2, PCGD_MAX_SIDE) || !pcgd_within_(g->rows, 2, PCGD_MAX_SIDE) ||
        !pcgd_within_(g->tile, 1, PCGD_MAX_TILE) || !pcgd_addressable_(g->x_mm, g->z_mm) ||
        !pcgd_within_(g->spacing_mm, 1, PCGD_MAX_SPACING_MM * PCGD_MAX_STEP))
        return 0;
    count = pcgd_pages_along_(g->columns, g->tile) * pcgd_pages_along_(g->rows, g->tile);
    return count <= PCGD_MAX_PAGES ? count : 0;
}

/* Returns the size of page (x, z), or 0 if there is none. */
static inline size_t pcgd_page_bytes(const pcgd_layer *layer, uint32_t x, uint32_t z) {
    const pcgd_grid *g = &layer->grid;
    if (x >= layer->across || z >= layer->down) return 0;
    return (size_t)2 * pcgd_page_side_(g->columns, g->tile, x) * pcgd_page_side_(g->rows, g->tile, z);
}

/* Ends a layer's digest with its list of pages, and opens the layer if that gives the one wanted. */
static inline pcgd_status pcgd_open_layer_(pcgd_layer *layer, const pcgd_grid *g, pcgd_hash_ *h, const uint8_t *want,
                                           const uint8_t *digests, const uint8_t **slots, size_t count) {
    uint8_t got[PCGD_DIGEST_BYTES];
    size_t i;
    if (count != pcgd_page_count(g)) return PCGD_BAD_SIZE;
    pcgd_add_number_(h, (int64_t)count, 4);
    pcgd_add_(h, digests, count * PCGD_DIGEST_BYTES);
    pcgd_end_(h, got);
    if (memcmp(got, want, sizeof got) != 0) return PCGD_BAD_DIGEST;
    for (i = 0; i < count; i++) slots[i] = NULL;
    layer->grid = *g;
    layer->across = pcgd_pages_along_(g->columns, g->tile);
    layer->down = pcgd_pages_along_(g->rows, g->tile);
    layer->digests = digests;
    layer->slots = slots;
    return PCGD_OK;
}

/* Checks a grid, a height range and the digests of count tiles, in row order, against the field digest,
 * and makes a world with no tiles. slots is room for count pointers. After an error the world is empty. */
static inline pcgd_status pcgd_open(pcgd_world *world, pcgd_grid grid, int32_t z_min_mm, int32_t z_max_mm,
                                    const uint8_t field[PCGD_DIGEST_BYTES], const uint8_t *digests,
                                    const uint8_t **slots, size_t count) {
    pcgd_hash_ h;
    memset(world, 0, sizeof *world);
    if (pcgd_page_count(&grid) == 0 || grid.spacing_mm > PCGD_MAX_SPACING_MM ||
        !pcgd_within_(z_min_mm, -PCGD_MAX_HEIGHT_MM, z_max_mm) || z_max_mm > PCGD_MAX_HEIGHT_MM)
        return PCGD_BAD_GRID;
    world->z_min_mm = z_min_mm;
    world->z_max_mm = z_max_mm;
    pcgd_begin_(&h);
    pcgd_add_text_(&h, "pcgd/1/field");
    pcgd_add_grid_(&h, &grid);
    pcgd_add_number_(&h, z_min_mm, 8);
    pcgd_add_number_(&h, z_max_mm, 8);
    return pcgd_open_layer_(&world->tiles, &grid, &h, field, digests, slots, count);
}

static inline int pcgd_covers_(const pcgd_grid *mask, const pcgd_grid *g) {
    int64_t s = g->spacing_mm, west = g->x_mm - mask->x_mm, north = g->z_mm - mask->z_mm;
    return pcgd_within_(mask->spacing_mm, s, s * PCGD_MAX_STEP) && mask->spacing_mm % s == 0 && west % s == 0 && north % s == 0 &&
           pcgd_within_(west, 0, (mask->columns - 1) * mask->spacing_mm - (g->columns - 1) * s) &&
           pcgd_within_(north, 0, (mask->rows - 1) * mask->spacing_mm - (g->rows - 1) * s);
}

/* Does the same, after pcgd_open, for the mask "holes", with that output's grid and root. Without this
 * call no ground is a hole. With it, even if it fails, ground is absent until its page of the mask is put. */
static inline pcgd_status pcgd_open_holes(pcgd_world *world, pcgd_grid grid, const uint8_t root[PCGD_DIGEST_BYTES],
                                          const uint8_t *digests, const uint8_t **slots, size_t count) {
    pcgd_hash_ h;
    memset(&world->holes, 0, sizeof world->holes);
    world->has_holes = 1;
    if (!world->tiles.slots || pcgd_page_count(&grid) == 0 || !pcgd_covers_(&grid, &world->tiles.grid)) return PCGD_BAD_GRID;
    pcgd_begin_(&h);
    pcgd_add_text_(&h, "pcgd/1/output");
    pcgd_add_text_(&h, "holes");
    pcgd_add_text_(&h, "mask");
    pcgd_add_grid_(&h, &grid);
    return pcgd_open_layer_(&world->holes, &grid, &h, root, digests, slots, count);
}

/* Checks the raw bytes of page (x, z) of &world.tiles or &world.holes, and uses them from now on. They
 * need no alignment. An error changes nothing. */
static inline pcgd_status pcgd_put(pcgd_layer *layer, uint32_t x, uint32_t z, const void *bytes, size_t size) {
    uint8_t got[PCGD_DIGEST_BYTES];
    size_t i = (size_t)z * layer->across + x, want = pcgd_page_bytes(layer, x, z);
    if (want == 0) return PCGD_NO_PAGE;
    if (size != want) return PCGD_BAD_SIZE;
    pcgd_sha256(bytes, size, got);
    if (memcmp(got, layer->digests + i * PCGD_DIGEST_BYTES, sizeof got) != 0) return PCGD_BAD_DIGEST;
    layer->slots[i] = (const uint8_t *)bytes;
    return PCGD_OK;
}

/* Makes a page absent, so that its bytes can be freed. */
static inline void pcgd_drop(pcgd_layer *layer, uint32_t x, uint32_t z) {
    if (x < layer->across && z < layer->down) layer->slots[(size_t)z * layer->across + x] = NULL;
}

/* Queries. */

static inline int64_t pcgd_floor_div_(int64_t n, int64_t d) { return n / d - (n % d < 0); }

/* Reads a cell's samples: north-west, north-east, south-west, south-east. Returns 0 if no page has it. */
static inline int pcgd_corners_(const pcgd_layer *layer, int64_t col, int64_t row, int64_t corners[4]) {
    const pcgd_grid *g = &layer->grid;
    const uint8_t *page;
    uint32_t x, z, side, i;
    if (col < 0 || row < 0 || col + 1 >= g->columns || row + 1 >= g->rows) return 0;
    x = (uint32_t)col / g->tile;
    z = (uint32_t)row / g->tile;
    page = layer->slots[z * layer->across + x];
    if (!page) return 0;
    side = pcgd_page_side_(g->columns, g->tile, x);
    page += 2 * ((uint32_t)row % g->tile * side + (uint32_t)col % g->tile);
    for (i = 0; i < 4; i++) {
        const uint8_t *sample = page + 2 * (i / 2 * side + i % 2);
        corners[i] = (uint32_t)sample[1] << 8 | sample[0];
    }
    return 1;
}

/* Blends the mask at a cell's centre, which is whole in half millimetres, with 12 fraction bits an axis. */
static inline pcgd_ground pcgd_cover_(const pcgd_world *world, int64_t col, int64_t row) {
    const pcgd_grid *g = &world->tiles.grid, *mask = &world->holes.grid;
    const int64_t one = 4096, half = 16384, s = 2 * mask->spacing_mm;
    int64_t x, z, u, v, m[4];
    if (!world->has_holes) return PCGD_SOLID;
    if (!world->holes.slots) return PCGD_ABSENT;
    x = 2 * (g->x_mm - mask->x_mm) + (2 * col + 1) * g->spacing_mm;
    z = 2 * (g->z_mm - mask->z_mm) + (2 * row + 1) * g->spacing_mm;
    if (!pcgd_corners_(&world->holes, x / s, z / s, m)) return PCGD_ABSENT;
    u = x % s * one / s;
    v = z % s * one / s;
    return ((one - u) * m[0] + u * m[1]) * (one - v) + ((one - u) * m[2] + u * m[3]) * v >= half * one * one ? PCGD_HOLE : PCGD_SOLID;
}

/* The triangle under a point: its cell's north-west height, its rise over one spacing, and the point's offset. */
typedef struct pcgd_plane_ {
    int64_t base, east, south, u, v;
} pcgd_plane_;

static inline pcgd_ground pcgd_locate_(const pcgd_world *world, int64_t x_mm, int64_t z_mm, pcgd_plane_ *plane) {
    const pcgd_grid *g = &world->tiles.grid;
    const int64_t s = g->spacing_mm, range = (int64_t)world->z_max_mm - world->z_min_mm;
    pcgd_ground found = PCGD_ABSENT;
    int64_t col, row, u, v, h[4];
    int back, i;
    memset(plane, 0, sizeof *plane);
    if (!world->tiles.slots || !pcgd_addressable_(x_mm, z_mm)) return PCGD_ABSENT;
    col = pcgd_floor_div_(x_mm - g->x_mm, s);
    row = pcgd_floor_div_(z_mm - g->z_mm, s);
    u = x_mm - g->x_mm - col * s;
    v = z_mm - g->z_mm - row * s;
    /* A point on an edge falls back on the cells west and north of it. The first solid one wins, or else the first hole. */
    for (back = 0; back < 4 && found != PCGD_SOLID; back++) {
        int west = back % 2, north = back / 2;
        pcgd_ground ground;
        if ((west && u != 0) || (north && v != 0) || !pcgd_corners_(&world->tiles, col - west, row - north, h)) continue;
        ground = pcgd_cover_(world, col - west, row - north);
        if (ground <= found) continue;
        found = ground;
        for (i = 0; i < 4; i++) h[i] = world->z_min_mm + (h[i] * range + 32767) / 65535;
        plane->u = u + west * s;
        plane->v = v + north * s;
        plane->base = h[0];
        plane->east = plane->u >= plane->v ? h[1] - h[0] : h[3] - h[2];
        plane->south = h[3] - h[0] - plane->east;
    }
    return found;
}

/* Gives the height at a point. */
static inline pcgd_ground pcgd_height(const pcgd_world *world, int64_t x_mm, int64_t z_mm, int32_t *y_mm) {
    pcgd_plane_ p;
    pcgd_ground ground = pcgd_locate_(world, x_mm, z_mm, &p);
    int64_t s = world->tiles.grid.spacing_mm;
    *y_mm = ground == PCGD_ABSENT ? 0 : (int32_t)(p.base + pcgd_floor_div_(p.east * p.u + p.south * p.v + s / 2, s));
    return ground;
}

/* Rounds down. */
static inline int64_t pcgd_sqrt_(int64_t n) {
    uint64_t root = 0, bit;
    for (bit = UINT64_C(1) << 31; bit > 0; bit >>= 1)
        if ((root + bit) * (root + bit) <= (uint64_t)n) root += bit;
    return (int64_t)root;
}

/* Gives the upward normal at a point: x, y and z in millionths. */
static inline pcgd_ground pcgd_normal(const pcgd_world *world, int64_t x_mm, int64_t z_mm, int32_t normal_ppm[3]) {
    const int64_t most = (INT64_C(1) << 29) - 1;
    pcgd_plane_ p;
    pcgd_ground ground = pcgd_locate_(world, x_mm, z_mm, &p);
    int64_t n[3], length;
    int i;
    normal_ppm[0] = normal_ppm[1] = normal_ppm[2] = 0;
    if (ground == PCGD_ABSENT) return ground;
    n[0] = -p.east;
    n[1] = world->tiles.grid.spacing_mm;
    n[2] = -p.south;
    while (pcgd_within_(n[0], -most, most) && n[1] <= most && pcgd_within_(n[2], -most, most))
        for (i = 0; i < 3; i++) n[i] *= 2;
    length = pcgd_sqrt_(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    for (i = 0; i < 3; i++) normal_ppm[i] = (int32_t)pcgd_floor_div_(n[i] * 1000000 + length / 2, length);
    return ground;
}

#endif
