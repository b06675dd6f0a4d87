#include "commands/buffer_per_chunk.hpp"
#include "commands/command.hpp"
#include "commands/view_options.hpp"
#include "render/offscreen_view.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

namespace terrane {
namespace {

double mebibytes(std::size_t bytes)
{
    return static_cast<double>(bytes) / (1 << 20);
}

class FrameTimes {
public:
    void add(Clock::duration time) { milliseconds_.push_back(std::chrono::duration<double, std::milli>(time).count()); }
    std::size_t count() const { return milliseconds_.size(); }

    boost::json::object toJson()
    {
        return {{"p50", percentile(50)}, {"p99", percentile(99)}, {"max", percentile(100)}};
    }

    std::string describe()
    {
        return std::format("{:.2f} ms at the median, {:.2f} at the 99th percentile and {:.2f} at worst", percentile(50),
                           percentile(99), percentile(100));
    }

private:
    double percentile(std::ptrdiff_t percent)
    {
        const auto ranked = milliseconds_.begin() + (std::ssize(milliseconds_) - 1) * percent / 100;
        std::ranges::nth_element(milliseconds_, ranked);
        return *ranked;
    }

    std::vector<double> milliseconds_;
};

/// Runs straight ahead from the spawn, staying above the ground.
class FlightPath {
public:
    FlightPath(const Generator& generator, double length, const Executor& executor)
        : start_(Camera::above(valueOrThrow(generator.spawn()))),
          spacing_(std::max(64.0, length / 2048)),
          heights_(static_cast<std::size_t>(length / spacing_) + 2)
    {
        start_.pitch = 0;
        valueOrThrow(parallelFor(heights_.size(), executor, [&](std::size_t point) {
            constexpr int clearance = 30;
            const Tile tile = valueOrThrow(generator.tile(
                {.position = columnOf(glm::ivec3(along(static_cast<double>(point) * spacing_))), .surfaceOnly = true}));
            std::optional<int> top;
            for (const Surface& surface : tile.surfaces)
                top = std::max({top, surface.ground, surface.water});
            heights_[point] = top ? *top + clearance : start_.position.y;
        }));
    }

    Camera at(double metres) const
    {
        const auto point = static_cast<std::size_t>(metres / spacing_);
        Camera camera{.position = along(metres), .yaw = start_.yaw, .pitch = -15};
        camera.position.y =
            std::lerp(heights_[point], heights_[point + 1], metres / spacing_ - static_cast<double>(point));
        return camera;
    }

private:
    glm::dvec3 along(double metres) const { return Camera::clampToWorld(start_.position + start_.forward() * metres); }

    Camera start_;
    double spacing_;
    std::vector<double> heights_;
};

} // namespace

Runner defineFly(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto secondsText = arguments.required("--seconds", "S", "How long to fly, once the first view has loaded");
    const auto speedText = arguments.required("--speed", "M", "In metres a second");
    const ViewOptions options(arguments);
    return [=](Context& context) {
        const double seconds = parseNumberWithin("--seconds", *secondsText, 0.01, 86400);
        const double speed = parseNumberWithin("--speed", *speedText, 0, 1'000'000);
        const QSize size = options.size();
        Scene scene = options.scene(highEffects);
        const ReadWorld world = context.read(*folder);
        Display display(options.api());
        if (display.device().isSoftware())
            scene = options.scene(lowEffects);
        scene.models = options.packs().open(context).models;
        OffscreenView view(display.device().rhi(), size);
        view.capture(scene);
        const std::size_t emptyResident = residentBytes();

        const FlightPath path(*world.generator, seconds * speed, context.executor);
        Streamer streamer(world.generator, world.reader, context.executor);
        streamer.setCache(context.tryOpenCache(world));
        BufferPerChunk baseline;
        const auto observe = [&](const MeshUpdate& update) { baseline.apply(update); };
        scene.camera = path.at(0);
        const auto loadStart = Clock::now();
        view.load(streamer, scene, observe);
        const double loadSeconds = std::chrono::duration<double>(Clock::now() - loadStart).count();

        FrameTimes wholeTimes;
        FrameTimes ownTimes;
        PoolUsage pool;
        // Samples at each tenth of the flight show whether usage levels off.
        boost::json::array residentByTenth;
        boost::json::array buffersByTenth;
        {
            const Progress progress = Context::progress("Flying");
            const auto start = Clock::now();
            for (double done = 0; done < 1;) {
                scene.camera = path.at(done * seconds * speed);
                const auto frameStart = Clock::now();
                const OffscreenView::Frame frame = view.advance(streamer, scene, observe);
                wholeTimes.add(Clock::now() - frameStart);
                ownTimes.add(frame.cpuTime);
                pool = frame.statistics.pool;
                done = std::min(std::chrono::duration<double>(Clock::now() - start).count() / seconds, 1.0);
                while (residentByTenth.size() < static_cast<std::size_t>(10 * done)) {
                    residentByTenth.emplace_back(std::lround(mebibytes(residentBytes())));
                    buffersByTenth.emplace_back(pool.buffersCreated);
                }
                if (progress)
                    progress(done);
            }
        }
        if (const auto problem = streamer.status().problem)
            throw Exception(*problem);
        streamer.setCache(nullptr); // The cache may warn as it closes.
        PackOptions::warnOfProblems(*scene.models, context);

        const std::string device = display.device().rhi().driverInfo().deviceName.toStdString();
        context.report(
            {{"device", device},
             {"load_seconds", loadSeconds},
             {"frames", wholeTimes.count()},
             {"frame_ms", wholeTimes.toJson()},
             {"ui_ms", ownTimes.toJson()},
             {"pool",
              {{"used_bytes", pool.peakUsedBytes},
               {"reserved_bytes", pool.peakReservedBytes},
               {"buffers_created", pool.buffersCreated},
               {"buffers_created_by_tenth", buffersByTenth}}},
             {"buffer_per_chunk",
              {{"reserved_bytes", baseline.reservedBytes()}, {"buffers_created", baseline.buffersCreated()}}},
             {"peak_rss_mib", mebibytes(peakResidentBytes())},
             {"empty_rss_mib", mebibytes(emptyResident)},
             {"rss_mib_by_tenth", residentByTenth}},
            std::format("The first view loaded in {:.2f} s; then {} drew {} frames\n"
                        "A whole frame took {}\n"
                        "Terrane's part of it took {}\n"
                        "Pool: {:.1f} MiB in use at the peak, {:.1f} reserved, {} buffers made\n"
                        "A buffer for each chunk would be: {:.1f} MiB reserved, {} buffers made\n"
                        "Memory: {:.0f} MiB at the peak, {:.0f} with nothing loaded",
                        loadSeconds, device, wholeTimes.count(), wholeTimes.describe(), ownTimes.describe(),
                        mebibytes(pool.peakUsedBytes), mebibytes(pool.peakReservedBytes), pool.buffersCreated,
                        mebibytes(baseline.reservedBytes()), baseline.buffersCreated(), mebibytes(peakResidentBytes()),
                        mebibytes(emptyResident)));
    };
}

} // namespace terrane
