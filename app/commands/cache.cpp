#include "commands/command.hpp"

namespace terrane {

Runner defineCache(Arguments arguments)
{
    const auto folder = arguments.world();
    arguments.subcommand("stats", "Say how much is cached");
    const Arguments verify = arguments.subcommand("verify", "Read every record, and remove those that are damaged");
    const Arguments clear = arguments.subcommand("clear", "Remove every record");
    return [=](Context& context) {
        const CacheChoice choice =
            valueOrThrow(valueOrThrow(WorldReader::open(*folder, WorldReader::View::Snapshot))->state())
                .cache.orDefault(context.paths.defaultCacheBackend);
        FirstWarning warning;
        const auto cache =
            valueOrThrow(openCache(*folder, choice, context.cacheBackends(choice), false, std::ref(warning)));
        std::uint32_t task = verify.given() ? TERRANE_CACHE_VERIFY : TERRANE_CACHE_MEASURE;
        if (clear.given())
            task = TERRANE_CACHE_CLEAR;
        const LodCache::Statistics statistics = cache ? cache->maintain(task) : LodCache::Statistics{};
        if (statistics.failed > 0)
            throwError(ErrorCode::Io, "{}", warning.message());
        context.report({{"backend", choice.backend},
                        {"entries", statistics.entries},
                        {"bytes", statistics.bytes},
                        {"cells", statistics.entries * regionArea},
                        {"corrupt", statistics.corrupt},
                        {"limit_mib", choice.limitMebibytes}},
                       std::format("{}: {} regions in {:.1f} of {} MiB; {} damaged and removed", choice.backend,
                                   statistics.entries, static_cast<double>(statistics.bytes) / (1 << 20),
                                   choice.limitMebibytes, statistics.corrupt));
    };
}

} // namespace terrane
