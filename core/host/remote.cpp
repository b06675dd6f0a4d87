#include "host/remote.hpp"

#include "host/messages.hpp"
#include "world/documents.hpp"

namespace terrane {
namespace {

/// A generator in a helper process. After a crash another helper takes over, until that has happened too often.
class RemoteInstance final : public GeneratorInstance {
public:
    RemoteInstance(std::shared_ptr<const PluginFile> file, DependencyDigests dependencies, Recipe recipe,
                   HelperLimits limits)
        : file_(std::move(file)),
          dependencies_(std::move(dependencies)),
          recipe_(std::move(recipe)),
          limits_(limits),
          helper_(launch(declarations_))
    {
    }

    const Declarations& declarations() const override { return declarations_; }

    Result<Tile> tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const override
    {
        Tile tile;
        const auto ask = [&](WireWriter& out) {
            out.put(Request::Tile);
            out.put(request);
            write(out, guides);
        };
        const auto read = [&](WireReader& in) { tile = readTile(in, recipe_.height, declarations_.biomes); };
        return perform({request.name(), ask, read, stop}).transform([&] { return std::move(tile); });
    }

    Result<TerraneSpawn> spawn() const override
    {
        TerraneSpawn place{};
        const auto ask = [](WireWriter& out) { out.put(Request::Spawn); };
        const auto read = [&](WireReader& in) { place = in.get<TerraneSpawn>(); };
        return perform({std::string(spawnTask), ask, read, {}}).transform([&] { return place; });
    }

    Result<std::uint64_t> fingerprint(const Area& area) const override
    {
        std::uint64_t print = 0;
        const auto ask = [&](WireWriter& out) {
            out.put(Request::Fingerprint);
            out.put(area);
        };
        const auto read = [&](WireReader& in) { print = in.get<std::uint64_t>(); };
        return perform({"a fingerprint", ask, read, {}}).transform([&] { return print; });
    }

private:
    static constexpr int maxRestarts = 4;

    std::shared_ptr<Helper> launch(Declarations& declared) const
    {
        const auto helper = std::make_shared<Helper>(limits_);
        const auto ask = [this](WireWriter& out) {
            out.put(Request::Start);
            write(out, *file_);
            out.put(toDocument(recipe_));
        };
        const auto read = [&](WireReader& in) { declared = readDeclarations(in); };
        if (const auto death = helper->call({{}, ask, read, {}, sizeOnWire(*file_)}))
            throw Exception(death->cause);
        // The helper has found these by their names. Another build's land would be cached under this one's key.
        if (!areUnchanged(dependencies_))
            throwError("a library that it links has changed since it was loaded");
        return helper;
    }

    /// The first failure instead, once it has been given up on.
    Result<std::shared_ptr<Helper>> liveHelper() const
    {
        const std::scoped_lock lock(mutex_);
        if (deaths_ >= maxRestarts)
            return std::unexpected(firstFailure_);
        if (Declarations again; !helper_) {
            const auto launched = attempt([&] { return launch(again); });
            if (!launched) {
                deaths_ = maxRestarts;
                return std::unexpected(firstFailure_);
            }
            helper_ = *launched;
        }
        return helper_;
    }

    void bury(const std::shared_ptr<Helper>& helper, const Helper::Death& death) const
    {
        const std::scoped_lock lock(mutex_);
        if (helper_ != helper)
            return;
        helper_.reset();
        if (deaths_ == 0)
            firstFailure_ = failureOn(death.task, death.cause);
        deaths_ = death.runaway ? maxRestarts : deaths_ + 1;
    }

    Result<> perform(const Helper::Call& call) const
    {
        for (;;) {
            const Result<std::shared_ptr<Helper>> helper = liveHelper();
            if (!helper)
                return std::unexpected(helper.error());
            const Result<std::optional<Helper::Death>> outcome = attempt([&] { return (*helper)->call(call); });
            if (!outcome)
                return std::unexpected(failureOn(call.task, outcome.error().message));
            const std::optional<Helper::Death>& death = *outcome;
            if (!death)
                return {};
            bury(*helper, *death);
            if (death->task == call.task)
                return std::unexpected(failureOn(call.task, death->cause));
        }
    }

    const std::shared_ptr<const PluginFile> file_;
    const DependencyDigests dependencies_;
    const Recipe recipe_;
    const HelperLimits limits_;
    Declarations declarations_;

    mutable std::mutex mutex_;
    mutable std::shared_ptr<Helper> helper_;
    mutable int deaths_ = 0;
    mutable Error firstFailure_;
};

} // namespace

Result<std::vector<Offer>> loadInHelper(const PluginFile& file, bool tryGenerators, HelperLimits limits,
                                        const std::stop_token& stop)
{
    return attempt([&] {
        std::vector<Offer> offers;
        const auto ask = [&](WireWriter& out) {
            out.put(Request::Describe);
            write(out, file);
            out.put(tryGenerators);
        };
        const auto read = [&](WireReader& in) { offers = readOffers(in, file.digest); };
        if (const auto death = Helper(limits).call({{}, ask, read, stop, sizeOnWire(file)}))
            throwError("while it was being loaded and tried, {}", death->cause);
        return offers;
    });
}

void isolate(GeneratorType& type, std::shared_ptr<const PluginFile> file, DependencyDigests dependencies,
             HelperLimits limits)
{
    type.plugin.table = nullptr;
    type.start = [file = std::move(file), dependencies = std::move(dependencies), limits](const GeneratorType&,
                                                                                          const Recipe& recipe) {
        return std::make_unique<RemoteInstance>(file, dependencies, recipe, limits);
    };
}

} // namespace terrane
