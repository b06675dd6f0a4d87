// terrane-helper runs one plugin file for the program that started it. core/host/helper.hpp is the other side.

#include "generate/local_instance.hpp"
#include "host/channel.hpp"
#include "host/messages.hpp"
#include "lod/cache.hpp"
#include "script/script_world.hpp"
#include "system/files.hpp"
#include "system/program.hpp"
#include "world/documents.hpp"

#include <future>
#include <iostream>
#include <thread>

namespace terrane {
namespace {

Canvas::Monitor monitorOf(const Channel& channel)
{
    return {[&flags = channel.flags()] { return flags.cancelled != 0; },
            [&flags = channel.flags()] { ++flags.progress; }};
}

/// The host kills a helper whose start it no longer wants.
StartControl startControlOf(const Channel& channel)
{
    return [&flags = channel.flags()] {
        return JobControl{.progress = [&flags](double done) {
            flags.done = static_cast<std::uint32_t>(1 + done * 1e6);
            ++flags.progress;
        }};
    };
}

/// Only a crash or a hang counts. An error may come from the default settings, and harms no host.
void tryGenerator(GeneratorType type, const Channel& channel)
{
    type.startControl = startControlOf(channel);
    std::ignore = attempt([&] {
        const LocalInstance instance(type, type.adopt({}));
        for (const int step : {1, 8})
            std::ignore = instance.fill({{}, step, step > 1}, {}, monitorOf(channel));
    });
}

void tryCache(const Plugin& backend, const std::filesystem::path& scratchPrefix)
{
    std::optional<TemporaryFolder> scratch;
    if (!scratchPrefix.empty())
        std::ignore = attempt([&] { scratch.emplace(scratchPrefix); });
    if (!scratch) // A missing or full temporary folder is no fault of the backend's.
        return;
    const auto cache =
        valueOrThrow(LodCache::open(backend, {scratch->path(), 1 << 20, false, [](const std::string&) {}}));
    std::promise<void> answered;
    const std::future<void> answer = answered.get_future();
    cache->load({sizeof(TerraneLodKey), 1, "trial", 0, 0, 0, 0, 0, 0}, {},
                [answered = std::move(answered)](const std::optional<LodSource>&) mutable { answered.set_value(); });
    answer.wait();
}

class Server {
public:
    void serve(Channel channel)
    {
        const CrashMarker marker(channel.flags().crash);
        while (std::optional<WireReader> received = channel.receive()) {
            WireWriter reply(channel.body());
            const Result<> answered = attempt([&, &in = *received] {
                // The request and the reply share their memory, so the whole request is read first.
                Request request;
                in(request);
                std::visit([&](const auto& message) { reply(std::optional<Error>(), this->answer(message, channel)); },
                           request);
            });
            if (!answered) {
                reply = WireWriter(channel.body());
                reply(std::optional(answered.error()));
            }
            channel.send(reply);
        }
    }

private:
    static DescribeMessage::Reply answer(const DescribeMessage& message, const Channel& channel)
    {
        const std::vector<PluginDescriptor> descriptors = loadInProcess(*message.file);
        for (const PluginDescriptor& descriptor : descriptors)
            if (!descriptor.error && descriptor.type.plugin.kind == TERRANE_CACHE_KIND)
                tryCache(descriptor.type.plugin, message.scratchPrefix);
            else if (descriptor.type.start && message.tryGenerators)
                tryGenerator(descriptor.type, channel);
        return descriptors;
    }

    StartMessage::Reply answer(const StartMessage& message, const Channel& channel)
    {
        GeneratorCatalogue catalogue;
        for (const PluginDescriptor& descriptor : loadInProcess(*message.file))
            if (descriptor.type.start)
                catalogue.add(descriptor.type);
        const Recipe recipe = parseRecipe(message.recipeDocument);
        GeneratorType type = valueOrThrow(catalogue.forRecipe(recipe));
        type.plugin.cacheFolder = message.cacheFolder;
        type.plugin.sourceDigest = message.sourceDigest;
        if (!message.file->loader)
            CrashMarker::trace(reinterpret_cast<const void*>(type.plugin.copyTable<TerraneGenerator>().fill_tile));
        type.startControl = startControlOf(channel);
        instance_ = std::make_shared<const LocalInstance>(type, type.fit(recipe));
        return instance_.load()->declarations();
    }

    TileMessage::Reply answer(const TileMessage& message, const Channel& channel) const
    {
        return {valueOrThrow(instance_.load()->fill(message.request, message.guides, monitorOf(channel)))};
    }

    SpawnMessage::Reply answer(const SpawnMessage& /*message*/, const Channel& /*channel*/) const
    {
        return valueOrThrow(instance_.load()->findSpawn());
    }

    FingerprintMessage::Reply answer(const FingerprintMessage& message, const Channel& /*channel*/) const
    {
        return valueOrThrow(instance_.load()->fingerprint(message.area));
    }

    static ScriptQuestion answer(const ScriptMessage& message, Channel& channel)
    {
        return ScriptWorld(message, channel, startControlOf(channel)()).run();
    }

    std::atomic<std::shared_ptr<const LocalInstance>> instance_;
};

} // namespace
} // namespace terrane

int main()
{
    using namespace terrane;
    prepareProgram();
    keepFreedMemory();
    Server server;
    // This thread runs no plugin, so it always notices that the host has gone.
    const Result<> served = attempt([&] {
        for (const ParentProcess host;;)
            std::thread(&Server::serve, &server, Channel(host.accept())).detach();
    });
    std::cerr << "terrane-helper is for terrane to start: " << served.error().message << '\n';
    std::_Exit(1);
}
