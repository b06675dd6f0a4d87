#include "lodcache/frame.hpp"
#include "lodcache/storage.hpp"
#include "system/files.hpp"

#include <format>
#include <fstream>
#include <random>

namespace lodcache {
namespace {

namespace fs = std::filesystem;

class FileStorage final : public Storage {
public:
    explicit FileStorage(fs::path folder) : folder_(std::move(folder)) {}

    std::optional<std::string> read(const std::string& name) override
    {
        const fs::path path = folder_ / name;
        std::error_code error;
        const std::uintmax_t size = fs::file_size(path, error);
        std::ifstream file;
        if (!error)
            file.open(path, std::ios::binary);
        if (!file.is_open())
            return std::nullopt;
        std::string record(std::min<std::uintmax_t>(size, maxRecordBytes), '\0');
        file.read(record.data(), std::ssize(record));
        return record;
    }

    void write(const std::string& name, std::string_view record) override
    {
        const fs::path path = folder_ / name;
        const fs::path temporary = std::format("{}.{:08x}.tmp", path.string(), std::random_device()());
        std::error_code error;
        fs::create_directories(path.parent_path(), error);
        if (!error) {
            std::ofstream file(temporary, std::ios::binary);
            file << record;
            file.close();
            if (file)
                fs::rename(temporary, path, error);
            else
                error.assign(errno, std::generic_category());
        }
        if (error) {
            std::error_code ignored;
            fs::remove(temporary, ignored);
            // Another process may have just evicted the folder's last record, and the folder with it.
            // On Windows, a record that another process is reading cannot be replaced.
            if (error != std::errc::no_such_file_or_directory && !terrane::isOpenInAnother(path))
                throw std::system_error(error);
        }
    }

    void touch(const std::string& name) override { terrane::touchFile(folder_ / name); }

    void remove(const std::string& name) override
    {
        fs::remove(folder_ / name);
        std::error_code notEmpty;
        fs::remove((folder_ / name).parent_path(), notEmpty);
    }

    /// Other processes add and remove files meanwhile, so files that cannot be examined are skipped.
    std::vector<Entry> list() override
    {
        const auto abandoned = fs::file_time_type::clock::now() - std::chrono::minutes(1);
        std::vector<Entry> entries;
        std::error_code error;
        for (const fs::directory_entry& world : fs::directory_iterator(folder_, error))
            for (const fs::directory_entry& file : fs::directory_iterator(world, error)) {
                const fs::path name = file.path().filename();
                const std::uintmax_t bytes = file.file_size(error);
                const auto time = terrane::modifiedAt(file);
                if (error || !name.string().starts_with("lod_"))
                    continue;
                if (name.extension() == ".dat")
                    entries.push_back(
                        {(world.path().filename() / name).generic_string(), bytes, time.time_since_epoch().count()});
                else if (name.extension() == ".tmp" && time < abandoned)
                    fs::remove(file, error);
            }
        return entries;
    }

    void clear() override
    {
        for (const Entry& entry : list())
            remove(entry.name);
    }

private:
    fs::path folder_;
};

} // namespace

std::unique_ptr<Storage> makeFileStorage(const fs::path& folder)
{
    return std::make_unique<FileStorage>(folder);
}

} // namespace lodcache
