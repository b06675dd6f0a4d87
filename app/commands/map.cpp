#include "lod/map.hpp"
#include "commands/area_options.hpp"
#include "model/picture_file.hpp"

namespace terrane {

Runner defineMap(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto output = arguments.required("-o,--output", "F.png", "The picture to write");
    const AreaOptions area(arguments);
    const auto sizeText = arguments.withDefault("--size", "N", "1024", "Pixels along each side");
    const auto contours = arguments.withDefault("--contours", "N", "0", "Metres between contours; 0 for none");
    return [=](Context& context) {
        const int size = parseInteger("--size", *sizeText, 1, 8192);
        const double radius = area.radius();
        const int interval = parseInteger("--contours", *contours, 0, 4096);
        const ReadWorld world = context.read(*folder);
        const MapRequest request{area.centre(*world.generator), radius, size, interval};
        PictureFile file(*output, world.guard());
        std::vector<Colour> pixels =
            valueOrThrow(drawMap(*world.generator, world.reader, context.tryOpenCache(world).get(), request,
                                 {context.executor, Context::progress("Mapping")}));
        for (Colour& pixel : pixels)
            pixel |= 0xff000000;
        file.write(QImage(reinterpret_cast<const uchar*>(pixels.data()), size, size, QImage::Format_RGB32));
        context.report({{"center", {request.centre.x, request.centre.y}}, {"metres_per_pixel", 2 * radius / size}},
                       std::format("Wrote {}: {:g} m to a pixel, around {:.0f},{:.0f}", *output, 2 * radius / size,
                                   request.centre.x, request.centre.y));
    };
}

} // namespace terrane
