//! Finds files that import each other, directly or through others.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::resolve::Import;

/// For each file, its first import from each other file.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, &'a Import<'a>>>;

/// Describes enough circles that every file which is on one is named.
pub fn find(imports: &[Import]) -> Vec<String> {
    let mut graph = Graph::new();
    for import in imports {
        let exports_child = import.mention.is_reexport && import.home.starts_with(import.from);
        if import.file != import.home_file && !exports_child {
            graph.entry(import.file).or_default().entry(import.home_file).or_insert(import);
        }
    }
    let mut named = BTreeSet::new();
    let mut faults = Vec::new();
    for file in graph.keys() {
        if !named.contains(file)
            && let Some(circle) = shortest_circle(&graph, file)
        {
            named.extend(circle.iter().map(|import| import.file));
            let steps: String = circle.into_iter().map(describe).collect();
            faults.push(format!("{file}: its imports form a circle:{steps}"));
        }
    }
    faults
}

fn shortest_circle<'a>(graph: &Graph<'a>, start: &str) -> Option<Vec<&'a Import<'a>>> {
    let mut seen = BTreeSet::new();
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((file, way)) = queue.pop_front() {
        for (&next, &import) in graph.get(file).into_iter().flatten() {
            let way = [&way[..], &[import]].concat();
            if next == start {
                return Some(way);
            } else if seen.insert(next) {
                queue.push_back((next, way));
            }
        }
    }
    None
}

fn describe(Import { file, mention, home_file, .. }: &Import) -> String {
    format!("\n    {file}:{} takes `{mention}` from {home_file}", mention.line)
}
