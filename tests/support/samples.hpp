// Gives access to third-party sample files and a manifest of their expected values. Neither is in the repository.
#pragma once

#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/files.hpp"

namespace terrane::testing {

inline std::filesystem::path samplesFolder()
{
    const std::string named = environmentVariable("TERRANE_SAMPLES");
    return named.empty() ? SOURCE_FOLDER "/../shared/samples" : named;
}

inline std::string sample(std::string_view name)
{
    return (samplesFolder() / name).string();
}

/// Skips a test where there are no samples.
inline auto needsSamples()
{
    return boost::unit_test::precondition([](boost::unit_test::test_unit_id) {
        boost::test_tools::assertion_result present(exists(samplesFolder() / "MANIFEST.tsv"));
        present.message() << "set TERRANE_SAMPLES to a folder with a MANIFEST.tsv";
        return present;
    });
}

using ManifestRow = std::map<std::string, std::string, std::less<>>;

/// Returns the manifest's rows for the files in the given folders.
inline std::vector<ManifestRow> manifestRows(std::initializer_list<std::string_view> folders)
{
    const std::string text = contentsOf(samplesFolder() / "MANIFEST.tsv");
    const auto cellsOf = [](auto line) {
        return line | std::views::split('\t') | std::ranges::to<std::vector<std::string>>();
    };
    auto lines = text | std::views::split('\n');
    std::vector<ManifestRow> rows;
    for (const auto line : lines | std::views::drop(1)) {
        ManifestRow row;
        for (const auto& [key, value] : std::views::zip(cellsOf(lines.front()), cellsOf(line)))
            row[key] = value;
        if (std::ranges::contains(folders, row["file"].substr(0, row["file"].find('/'))))
            rows.push_back(std::move(row));
    }
    BOOST_TEST_REQUIRE(!rows.empty());
    return rows;
}

/// Compares `found` with the manifest. A blank cell means that the value is unknown, and always passes.
inline void checkAnswer(const ManifestRow& row, const std::string& column, const auto& found)
{
    if (!row.at(column).empty())
        BOOST_TEST(std::format("{}", found) == row.at(column), column << " is " << found << ", not " << row.at(column));
}

} // namespace terrane::testing
