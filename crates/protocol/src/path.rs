//! Field paths: names and list indexes joined by `/`.

/// Whether `path` is `ancestor` or lies under it.
pub fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The parts of a path as a person may have typed it, with stray spaces and slashes left out.
pub fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '›'])
        .map(str::trim)
        .filter(|segment| !segment.is_empty())
}

/// `path` up to its last list index.
pub fn innermost_item(path: &str) -> Option<&str> {
    let mut ancestors = std::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0));
    ancestors.find(|path| {
        path.rsplit('/')
            .next()
            .is_some_and(|segment| segment.parse::<u32>().is_ok())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ancestor_ends_at_a_slash() {
        assert!(is_within("movie/Tags/1", "movie/Tags/1"));
        assert!(is_within("movie/Tags/1/End", "movie/Tags/1"));
        assert!(!is_within("movie/Tags/12", "movie/Tags/1"));
    }

    #[test]
    fn typed_paths_lose_their_clutter() {
        assert_eq!(
            segments(" /movie › Tags//3/ ").collect::<Vec<_>>(),
            ["movie", "Tags", "3"]
        );
    }
}
