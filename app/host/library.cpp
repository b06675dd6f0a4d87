#include "host/library.hpp"

#include "base/system.hpp"

#include <QDir>
#include <QLibrary>
#include <QTemporaryFile>

namespace terrane {

Result<std::vector<Plugin>> loadLibrary(const std::filesystem::path& file)
{
    QFile original(file);
    if (!original.open(QIODevice::ReadOnly))
        return failure("cannot read it: {}", original.errorString().toStdString());
    constexpr qint64 largest = qint64{1} << 30;
    if (original.size() > largest)
        return failure("it is larger than 1 GiB");
    const QByteArray bytes = original.readAll();
    if (const Result<> whole = requireWholeLibrary(std::as_bytes(std::span(bytes))); !whole)
        return std::unexpected(whole.error());

    // Once loaded it needs no name, so nothing is left behind however the process ends.
    QTemporaryFile copy(QDir::temp().filePath("terrane-XXXXXX-" + QFileInfo(original).fileName().right(60)));
    if (!copy.open() || copy.write(bytes) != bytes.size() || !copy.flush())
        return failure("cannot copy it to {}: {}", QDir::tempPath().toStdString(), copy.errorString().toStdString());

    const std::shared_ptr<QLibrary> library(new QLibrary(copy.fileName()), [](QLibrary* loaded) {
        loaded->unload();
        delete loaded;
    });
    library->setLoadHints(QLibrary::ResolveAllSymbolsHint);
    if (!library->load())
        return failure("it does not load: {}",
                       library->errorString().section(copy.fileName() + ": ", -1).toStdString());
    const auto entry = reinterpret_cast<decltype(&terrane_plugin_entry)>(library->resolve("terrane_plugin_entry"));
    if (!entry)
        return failure("it is not a Terrane plugin: it does not export terrane_plugin_entry");
    return readLibrary(entry(&hostTable()), library, std::as_bytes(std::span(bytes)));
}

} // namespace terrane
