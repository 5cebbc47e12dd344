//! How much memory a program may take.
//!
//! Linux grants more than it has, and kills the process that goes on to use it. So a program keeps
//! count, and stops itself first. Where the system does not tell, its allocator has the last word.

use std::fs::read_to_string;

/// The limit of a container, in the two versions of control groups.
const GROUP_LIMITS: [&str; 2] =
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];

/// In bytes.
pub fn allowance() -> usize {
    let free = read_to_string("/proc/meminfo").ok().and_then(|report| free_memory(&report));
    let limit = GROUP_LIMITS.iter().find_map(|path| read_to_string(path).ok()?.trim().parse().ok());
    // The rest is for page tables, the allocator's own records and other processes.
    let available = free.into_iter().chain(limit).map(|bytes: usize| bytes - bytes / 8);
    available.chain(crate::confinement::memory()).min().unwrap_or(usize::MAX)
}

fn free_memory(report: &str) -> Option<usize> {
    let kibibytes = |name| {
        let figure = report.lines().find_map(|line| line.strip_prefix(name))?;
        figure.split_whitespace().next()?.parse::<usize>().ok()
    };
    (kibibytes("MemAvailable:")? + kibibytes("SwapFree:")?).checked_mul(1024)
}

#[cfg(test)]
mod tests {
    use super::free_memory;

    #[test]
    fn swap_counts_as_free_memory() {
        let report = "MemTotal:  900 kB\nMemAvailable:   700 kB\nSwapFree:  24 kB\n";
        assert_eq!(free_memory(report), Some(724 * 1024));
        assert_eq!(free_memory("MemTotal: 900 kB\n"), None);
    }
}
