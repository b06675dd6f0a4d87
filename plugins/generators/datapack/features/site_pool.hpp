#pragma once

#include "datapack/features/site.hpp"

#include <list>
#include <mutex>

namespace terrane::worldgen::features {

/// Keeps sites between uses, because their buffers are large. Any thread may use it.
class SitePool {
public:
    SitePool(const Traits& traits, std::uint64_t seed) : traits_(traits), seed_(seed) {}

    /// Borrows a site when it is first asked for one.
    class Loan {
    public:
        explicit Loan(const SitePool& pool) : pool_(pool) {}
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan()
        {
            // A feature that threw may have left its marks.
            if (site_.empty() || std::uncaught_exceptions() > 0)
                return;
            const std::scoped_lock lock(pool_.mutex_);
            pool_.spare_.splice(pool_.spare_.begin(), site_);
        }

        Site& site()
        {
            if (site_.empty()) {
                const std::scoped_lock lock(pool_.mutex_);
                if (pool_.spare_.empty())
                    pool_.spare_.emplace_back(pool_.traits_, pool_.seed_);
                site_.splice(site_.begin(), pool_.spare_, pool_.spare_.begin());
            }
            return site_.front();
        }

    private:
        const SitePool& pool_;
        std::list<Site> site_;
    };

private:
    const Traits& traits_;
    std::uint64_t seed_;
    mutable std::mutex mutex_;
    mutable std::list<Site> spare_;
};

} // namespace terrane::worldgen::features
