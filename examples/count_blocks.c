/* Prints how many of each block state but air a box of a world holds.
 *
 *     cc count_blocks.c -o count_blocks $(pkg-config --cflags --libs terrane)
 *     ./count_blocks WORLD x0 y0 z0 x1 y1 z1 */
#include <terrane/runtime.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A box of any size is read in parts that lie on a grid of this many blocks. */
enum { PART_SIDE = 64, PART_HEIGHT = 4096, STATE_COUNT = 1 << 16 };

typedef struct Count {
    const char* state;
    long long blocks;
} Count;

static int32_t lesser(int32_t one, int32_t other)
{
    return one < other ? one : other;
}

static int byState(const void* one, const void* other)
{
    return strcmp(((const Count*)one)->state, ((const Count*)other)->state);
}

static bool parseBox(char** words, TerraneBox* box)
{
    int32_t corners[6];
    for (int at = 0; at < 6; ++at) {
        char* end = NULL;
        const long number = strtol(words[at], &end, 10);
        if (end == words[at] || *end != '\0' || number < -30000000 || number > 30000000)
            return false;
        corners[at] = (int32_t)number;
    }
    int32_t low[3];
    int32_t high[3];
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = lesser(corners[axis], corners[axis + 3]);
        high[axis] = corners[axis] + corners[axis + 3] - low[axis];
    }
    *box = (TerraneBox){low[0], low[1], low[2], high[0], high[1], high[2]};
    return true;
}

static TerraneStatus countBox(TerraneWorld* world, TerraneBox box, long long* totals)
{
    static TerraneBlockId blocks[PART_SIDE * PART_HEIGHT * PART_SIDE];
    TerraneInfo info = {.size = sizeof(info)};
    TerraneStatus status = terrane_get_info(world, &info);
    /* Only air lies above and below the world. */
    TerraneBox part = {.min_y = -lesser(-box.min_y, -info.min_y), .max_y = lesser(box.max_y, info.max_y)};
    for (part.min_z = box.min_z; part.min_z <= box.max_z && part.min_y <= part.max_y; part.min_z = part.max_z + 1) {
        part.max_z = lesser(part.min_z | (PART_SIDE - 1), box.max_z);
        for (part.min_x = box.min_x; part.min_x <= box.max_x && status == TERRANE_OK; part.min_x = part.max_x + 1) {
            part.max_x = lesser(part.min_x | (PART_SIDE - 1), box.max_x);
            const int volume =
                (part.max_x - part.min_x + 1) * (part.max_y - part.min_y + 1) * (part.max_z - part.min_z + 1);
            status = terrane_read_blocks(world, part, blocks, sizeof(blocks) / sizeof(blocks[0]), NULL);
            for (int at = 0; at < volume; ++at)
                ++totals[blocks[at]];
        }
    }
    return status;
}

static void printCounts(TerraneWorld* world, const long long* totals)
{
    static Count counts[STATE_COUNT];
    size_t length = 0;
    for (int block = 0; block < STATE_COUNT; ++block) {
        const TerraneBlockInfo* info = terrane_block_info(world, (TerraneBlockId)block);
        if (!info)
            break;
        if (totals[block] > 0 && !(info->flags & TERRANE_BLOCK_AIR))
            counts[length++] = (Count){info->state, totals[block]};
    }
    qsort(counts, length, sizeof(counts[0]), byState);
    for (size_t at = 0; at < length; ++at)
        printf("%s %lld\n", counts[at].state, counts[at].blocks);
}

int main(int argumentCount, char** arguments)
{
    TerraneBox box;
    if (argumentCount != 8 || !parseBox(arguments + 2, &box)) {
        fputs("usage: count_blocks WORLD x0 y0 z0 x1 y1 z1, with whole numbers within 30,000,000 of 0\n", stderr);
        return 2;
    }
    static long long totals[STATE_COUNT];
    TerraneWorld* world = NULL;
    const bool succeeded =
        terrane_open(arguments[1], NULL, &world) == TERRANE_OK && countBox(world, box, totals) == TERRANE_OK;
    if (succeeded)
        printCounts(world, totals);
    else
        fprintf(stderr, "count_blocks: %s\n", terrane_error_message());
    for (TerraneEvent event = {.size = sizeof(event)}; world && terrane_poll(world, &event);)
        fprintf(stderr, "count_blocks: warning: %s\n", event.message);
    terrane_close(world);
    return succeeded ? 0 : 1;
}
