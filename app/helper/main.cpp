// terrane-helper: runs one plugin file for the program that started it. host/helper.hpp is the other side.

#include "generate/local_instance.hpp"
#include "host/messages.hpp"
#include "lod/cache.hpp"
#include "world/documents.hpp"

#include <QTemporaryDir>

#include <QCoreApplication>
#include <QDir>
#include <future>
#include <iostream>

namespace terrane {
namespace {

Canvas::Watch watchOf(const Channel& channel)
{
    return {[&flags = channel.flags()] { return flags.cancelled != 0; },
            [&flags = channel.flags()] { ++flags.progress; }};
}

/// Only a crash or a hang counts. An error may come from the default settings, and harms no host.
void tryGenerator(const GeneratorType& type, const Channel& channel)
{
    std::ignore = attempt([&] {
        const LocalInstance instance(type, type.adopt({}));
        for (const int step : {1, 8})
            std::ignore = instance.fill({{}, step, step > 1}, {}, watchOf(channel));
    });
}

void tryCache(const Plugin& backend)
{
    const QTemporaryDir scratch(QDir::temp().filePath(scratchPrefixOf(QCoreApplication::applicationPid()) + "XXXXXX"));
    if (!scratch.isValid()) // A full temporary folder is no fault of the backend's.
        return;
    const auto cache =
        valueOrThrow(LodCache::open(backend, {scratch.path().toStdString(), 1 << 20, false, [](const Error&) {}}));
    std::promise<void> answered;
    const std::future<void> answer = answered.get_future();
    cache->load({sizeof(TerraneLodKey), 1, "trial", 0, 0, 0, 0, 0, 0}, {},
                [answered = std::move(answered)](const std::optional<LodSource>&) mutable { answered.set_value(); });
    answer.wait();
}

class Server {
public:
    void serve(const Channel& channel)
    {
        const CrashMark mark(channel.flags().crashed);
        while (std::optional<WireReader> question = channel.receive()) {
            WireWriter answer(channel.body());
            if (const Result<> answered = attempt([&] { respond(*question, answer, channel); }); !answered) {
                answer = WireWriter(channel.body());
                answer.put(false);
                answer.put(answered.error().message);
            }
            channel.send(answer);
        }
    }

private:
    /// The question and the answer share their memory, so the one is read before the other is begun.
    void respond(WireReader& in, WireWriter& out, const Channel& channel)
    {
        const auto reply = [&](const auto& result) {
            out.put(true);
            if constexpr (Plain<std::remove_cvref_t<decltype(result)>>)
                out.put(result);
            else
                write(out, result);
        };
        switch (in.get<Request>()) {
        case Request::Describe: reply(describe(in, channel)); break;
        case Request::Start: reply(start(in)); break;
        case Request::Tile: {
            const auto request = in.get<TileRequest>();
            reply(valueOrThrow(instance_.load()->fill(request, readGuides(in), watchOf(channel))));
            break;
        }
        case Request::Spawn: reply(valueOrThrow(instance_.load()->findSpawn())); break;
        case Request::Fingerprint: reply(valueOrThrow(instance_.load()->fingerprint(in.get<Area>()))); break;
        }
    }

    static std::vector<Offer> describe(WireReader& in, const Channel& channel)
    {
        const std::vector<Offer> offers = valueOrThrow(loadHere(readFile(in)));
        const bool tryGenerators = in.flag();
        for (const Offer& offer : offers)
            if (!offer.error && offer.type.plugin.kind == TERRANE_CACHE_KIND)
                tryCache(offer.type.plugin);
            else if (offer.type.start && tryGenerators)
                tryGenerator(offer.type, channel);
        return offers;
    }

    const Declarations& start(WireReader& in)
    {
        GeneratorCatalogue catalogue;
        for (const Offer& offer : valueOrThrow(loadHere(readFile(in))))
            if (offer.type.start)
                catalogue.add(offer.type);
        const Recipe recipe = parseRecipe(in.text());
        const GeneratorType type = valueOrThrow(catalogue.forRecipe(recipe));
        instance_ = std::make_shared<const LocalInstance>(type, type.fit(recipe));
        return instance_.load()->declarations();
    }

    std::atomic<std::shared_ptr<const LocalInstance>> instance_;
};

} // namespace
} // namespace terrane

int main()
{
    using namespace terrane;
    Server server;
    // This thread runs no plugin, so it always notices that the host has gone.
    const Result<> served = attempt([&] {
        const Link lifeline = linkToParent();
        while (auto message = lifeline.receive())
            std::thread([&server, channel = std::make_unique<Channel>(Link(std::move(message->files.at(0))),
                                                                      message->files.at(1))] {
                server.serve(*channel);
            }).detach();
    });
    if (served)
        endOwnGroup();
    std::cerr << "terrane-helper is for terrane to start: " << served.error().message << '\n';
    std::_Exit(1);
}
