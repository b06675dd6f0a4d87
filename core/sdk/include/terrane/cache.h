/* The cache backend ABI: loads and stores LOD source by key. A cache may lose anything at any time.
 * The host never calls a backend on its UI thread. */
#ifndef TERRANE_CACHE_H
#define TERRANE_CACHE_H

#include "lod.h"
#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TERRANE_CACHE_KIND "cache/1"

/* Lives until `close` returns. */
typedef struct TerraneCacheSetup TerraneCacheSetup;
struct TerraneCacheSetup {
    uint32_t size;
    /* Refuse a record rather than evict one that was loaded or stored since `open`. */
    bool keep_used;
    /* It need not exist, and other processes may be using it. */
    const char* folder;
    uint64_t limit_bytes;
    void* host_data;
    /* Tells the user that the cache cannot be read or written. [any thread] */
    void (*warn)(const TerraneCacheSetup* self, const char* message);
};

/* Lives until `done` is called. */
typedef struct TerraneCacheLoad TerraneCacheLoad;
struct TerraneCacheLoad {
    uint32_t size;
    void* host_data;
    /* True once nobody wants it, so that it may be answered with a miss. [any thread] */
    bool (*cancelled)(const TerraneCacheLoad* self);
    /* Call it exactly once; NULL is a miss. [any thread, also inside `load`] */
    void (*done)(TerraneCacheLoad* self, const TerraneLodRegion* region);
};

typedef struct TerraneCacheStatistics {
    uint32_t size;
    /* What is stored, as of the last maintenance and this instance's own writes since. */
    uint64_t entries, bytes;
    /* Since `open`. A corrupt record is a miss too. */
    uint64_t hits, misses, corrupt, stored;
    /* Records not stored: for a full queue, for the size limit, and for an error. */
    uint64_t dropped, refused, failed;
    uint64_t pending; /* records waiting to be stored */
} TerraneCacheStatistics;

enum {
    TERRANE_CACHE_FLUSH,   /* finish pending stores; the others do this first */
    TERRANE_CACHE_MEASURE, /* count entries and bytes */
    TERRANE_CACHE_TRIM,    /* evict down to the limit */
    TERRANE_CACHE_VERIFY,  /* read every record, and remove the corrupt */
    TERRANE_CACHE_CLEAR
};

/* Between `open` and `close`, every call may come from any thread, concurrently. */
typedef struct TerraneCacheBackend {
    uint32_t size;
    /* Returns NULL if the backend cannot start. */
    void* (*open)(const TerraneCacheSetup* setup);
    /* Answers every load, and stores what it can within the time. [not inside a callback] */
    void (*close)(void* cache, uint32_t milliseconds);
    /* Returns at once. Loads go before stores, and in the order asked. */
    void (*load)(void* cache, const TerraneLodKey* key, TerraneCacheLoad* load);
    /* Copies the region, and stores it in the background. If its queue is full, it waits or drops the record. */
    void (*store)(void* cache, const TerraneLodKey* key, const TerraneLodRegion* region, bool wait);
    /* Writes at most `out->size` bytes. */
    void (*statistics)(void* cache, TerraneCacheStatistics* out);
    /* Returns when it is done. */
    void (*maintain)(void* cache, uint32_t task);
} TerraneCacheBackend;

#ifdef __cplusplus
}
#endif
#endif
