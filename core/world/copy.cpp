#include "world/copy.hpp"

#include "world/new_world_folder.hpp"
#include "world/spare_packs.hpp"

namespace terrane {

Result<> copyWorld(WorldReader& snapshot, const std::filesystem::path& folder, const JobControl& job)
{
    return attempt([&] {
        NewWorldFolder target(folder, WriteGuard(snapshot.folder()));
        valueOrThrow(snapshot.copyTo(target.scratch() / Store::fileName, [&](double done) { job.report(done); }));
        const AssetFolder assets(snapshot.folder());
        for (const Asset& asset : valueOrThrow(snapshot.assets())) {
            assets.require(asset);
            AssetFolder(target.scratch()).keep(asset, assets.pathOf(asset));
            job.report(1);
        }
        SparePacks(snapshot.folder()).copyTo(target.scratch());
        if (const FileLinks links = valueOrThrow(snapshot.state()).links; !links.empty()) {
            Store copy = Store::open(target.scratch(), Database::Access::Write);
            Database::Transaction transaction(copy.database());
            copy.setLinks(WorldFiles(snapshot.folder(), links).linksForCopyIn(folder));
            transaction.commit();
            copy.database().runScript("PRAGMA wal_checkpoint(TRUNCATE)");
        }
        target.commit(target.scratch());
    });
}

} // namespace terrane
