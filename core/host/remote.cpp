#include "host/remote.hpp"

#include "host/backtrace.hpp"
#include "host/messages.hpp"
#include "system/files.hpp"
#include "world/documents.hpp"

#include <boost/scope/scope_fail.hpp>

#include <random>

namespace terrane {
namespace {

/// Returns a call that sends a message, and reads the answer into `reply`.
template <class Message>
Helper::Call callFor(std::string task, Message message, typename Message::Reply& reply, std::stop_token stop = {})
{
    std::size_t fileBytes = 0; // NOLINT(misc-const-correctness): Only some messages have a file.
    if constexpr (requires { message.file; })
        fileBytes = message.file->size();
    return {std::move(task), [request = Request(std::move(message))](WireWriter& out) { out(request); },
            [&reply](WireReader& in) { in(reply); }, std::move(stop), fileBytes};
}

/// A generator in a helper process. After a crash another helper takes over, until that has happened too often.
class RemoteInstance final : public GeneratorInstance {
public:
    RemoteInstance(IsolatedFile source, DependencyDigests dependencies, const GeneratorType& type, Recipe recipe)
        : source_(std::move(source)),
          dependencies_(std::move(dependencies)),
          recipe_(std::move(recipe)),
          sourceDigest_(type.plugin.sourceDigest),
          helper_(launch(declarations_, type.startControl()))
    {
    }

    const Declarations& declarations() const override { return declarations_; }

    Result<Tile> tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const override
    {
        TileMessage::Reply reply{{}, recipe_.height, declarations_.biomes};
        return perform(callFor(request.name(), TileMessage{request, guides}, reply, stop)).transform([&] {
            return std::move(reply.tile);
        });
    }

    Result<TerraneSpawn> spawn() const override
    {
        TerraneSpawn place{};
        return perform(callFor(std::string(spawnTask), SpawnMessage(), place)).transform([&] { return place; });
    }

    Result<std::uint64_t> fingerprint(const Area& area) const override
    {
        std::uint64_t hash = 0;
        return perform(callFor("a fingerprint", FingerprintMessage{area}, hash)).transform([&] { return hash; });
    }

private:
    static constexpr int maxCrashes = 4;

    std::shared_ptr<Helper> launch(Declarations& declared, const JobControl& control) const
    {
        const auto helper = std::make_shared<Helper>(source_.paths.helper, source_.limits);
        const StartMessage message{source_.file, toDocument(recipe_), source_.paths.cache, sourceDigest_};
        Helper::Call call = callFor({}, message, declared, control.stop);
        call.progress = control.progress;
        if (const auto crash = helper->call(call))
            throw Exception(causeOf(*crash));
        // The helper found the libraries by name. If one has changed, new land would be cached under the old key.
        if (!areUnchanged(dependencies_))
            throwError(ErrorCode::PluginFailed, "a library that it links has changed since it was loaded");
        return helper;
    }

    Error causeOf(const Helper::Crash& crash) const
    {
        return {crash.cause.code, crash.cause.message + describeFrames(*source_.file, crash.frames, source_.paths)};
    }

    /// Restarts the helper if it has crashed. Returns the first failure once the generator has been given up on.
    Result<std::shared_ptr<Helper>> runningHelper() const
    {
        const std::scoped_lock lock(mutex_);
        if (crashes_ >= maxCrashes) {
            Error last = firstFailure_;
            last.message.insert(std::min(last.message.find('\n'), last.message.size()), "; it is not started again");
            return std::unexpected(last);
        }
        if (Declarations again; !helper_) {
            const auto launched = attempt([&] { return launch(again, {}); });
            // Land from data that has changed would be cached under the old key.
            if (!launched || again.dataDigest != declarations_.dataDigest) {
                crashes_ = maxCrashes;
                return std::unexpected(firstFailure_);
            }
            helper_ = *launched;
        }
        return helper_;
    }

    void discardCrashedHelper(const std::shared_ptr<Helper>& helper, const Helper::Crash& crash) const
    {
        const std::scoped_lock lock(mutex_);
        if (helper_ != helper)
            return;
        helper_.reset();
        if (crashes_ == 0)
            firstFailure_ = failureOn(crash.task, causeOf(crash));
        crashes_ = crash.passedLimit ? maxCrashes : crashes_ + 1;
    }

    /// Repeats the call with a new helper if another call crashed the last one.
    Result<> perform(const Helper::Call& call) const
    {
        for (;;) {
            const Result<std::shared_ptr<Helper>> helper = runningHelper();
            if (!helper)
                return std::unexpected(helper.error());
            const Result<std::optional<Helper::Crash>> outcome = attempt([&] { return (*helper)->call(call); });
            if (!outcome)
                return std::unexpected(failureOn(call.task, outcome.error()));
            const std::optional<Helper::Crash>& crash = *outcome;
            if (!crash)
                return {};
            discardCrashedHelper(*helper, *crash);
            if (crash->task == call.task)
                return std::unexpected(failureOn(call.task, causeOf(*crash)));
        }
    }

    const IsolatedFile source_;
    const DependencyDigests dependencies_;
    const Recipe recipe_;
    const std::uint64_t sourceDigest_;
    Declarations declarations_;

    mutable std::mutex mutex_;
    mutable std::shared_ptr<Helper> helper_;
    mutable int crashes_ = 0;
    mutable Error firstFailure_;
};

} // namespace

std::vector<PluginDescriptor> IsolatedFile::describe(bool tryGenerators, const std::stop_token& stop) const
{
    const std::string prefix = std::format("terrane-{:08x}-", std::random_device()());
    // A helper that ended while it tried a cache backend has left its temporary folder behind.
    const boost::scope::scope_fail cleanUp([&] {
        for (const std::filesystem::path& path :
             listFolder(paths.temporary).value_or(std::set<std::filesystem::path>()))
            if (path.filename().string().starts_with(prefix))
                std::ignore = attempt([&] { removeAll(path); });
    });
    const DescribeMessage message{file, tryGenerators, paths.temporary.empty() ? "" : paths.temporary / prefix};
    std::vector<PluginDescriptor> descriptors;
    if (const auto crash = Helper(paths.helper, limits).call(callFor({}, message, descriptors, stop)))
        throwError(crash->cause.code, "while it was being loaded and tried, {}", crash->cause.message);
    for (PluginDescriptor& descriptor : descriptors)
        descriptor.type.plugin.digest = file->digest;
    return descriptors;
}

void IsolatedFile::isolate(GeneratorType& type, const DependencyDigests& dependencies) const
{
    type.plugin.table = nullptr;
    type.start = [source = std::make_shared<const IsolatedFile>(*this), dependencies](const GeneratorType& self,
                                                                                      const Recipe& recipe) {
        return std::make_unique<RemoteInstance>(*source, dependencies, self, recipe);
    };
}

} // namespace terrane
