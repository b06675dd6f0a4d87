#include "inspect/section.hpp"
#include "commands/command.hpp"
#include "model/picture_file.hpp"
#include "model/pictures.hpp"
#include "operations/values.hpp"

namespace terrane {

Runner defineSection(Arguments arguments)
{
    const auto folder = arguments.world();
    const auto output = arguments.required("-o,--output", "F.png", "The picture to write");
    const auto from = arguments.required("--from", "x,z", "The column at the picture's left");
    const auto to = arguments.required("--to", "x,z", "The column at its right");
    const auto show = arguments.withDefault("--show", "blocks|biome", "blocks", "What the colours stand for");
    const auto scaleText = arguments.withDefault("--scale", "N", "1", "Pixels along each side of a block");
    return [=](Context& context) {
        const std::vector<int> left = parseIntegers("--from", "x,z", *from);
        const std::vector<int> right = parseIntegers("--to", "x,z", *to);
        const bool showsBiomes = parseChoice("--show", *show, std::array<std::string_view, 2>{"blocks", "biome"}) == 1;
        const int scale = parseInteger("--scale", *scaleText, 1, 16);
        const ReadWorld world = context.read(*folder);
        PictureFile file(*output, world.guard());
        const SectionPicture section =
            SectionPicture::of(*world.generator, world.reader.get(), {{left[0], left[1]}, {right[0], right[1]}},
                               showsBiomes, {context.executor, Context::progress("Cutting")});
        const QSize size = QSize(section.width(), section.rows()) * scale;
        if (constexpr std::int64_t maxPixels = 1 << 28; std::int64_t{size.width()} * size.height() > maxPixels)
            throwError(ErrorCode::TooLarge, "the picture would be {} x {}, and may have {} pixels", size.width(),
                       size.height(), maxPixels);
        file.write(imageOf(section.pixels, section.width()).scaled(size));
        context.report({{"width", size.width()}, {"height", size.height()}, {"top", section.height.max}},
                       std::format("Wrote {}: {} columns, from y = {} at the top down to {}", *output, section.width(),
                                   section.height.max, section.height.min));
    };
}

} // namespace terrane
