//! Warnings about files of one volume that hide each other.

use std::fmt::{self, Display};

use coracle_schema::{Tree, go::quote};
use serde_json::Value;

use super::{MAX_COMPARED, Warnings};

impl Warnings {
    pub(super) fn overlapping_files(&mut self, volume: &Value) {
        let name = volume.text("name");
        for source in FileSource::all(volume, "secretName") {
            self.overlaps(name, source, source.paths().map(|path| (path, None)), &mut Vec::new());
        }
        let mut earlier = Vec::new();
        for projection in volume.items("projected.sources") {
            match FileSource::all(projection, "name").next() {
                Some(source) => {
                    self.overlaps(name, "Projected", source.paths().map(|path| (path, Some(source))), &mut earlier)
                }
                None => self.texts.push(format!("volume {} (Projected) has no sources provided", quote(name))),
            }
        }
    }

    fn overlaps<'a>(
        &mut self,
        volume: &str,
        kind: impl Display,
        files: impl Iterator<Item = (&'a str, Option<FileSource<'a>>)>,
        earlier: &mut Vec<File<'a>>,
    ) {
        for file in files.map(|(path, source)| File { path: path.trim_end_matches('/'), source }) {
            for other in earlier.iter().take(MAX_COMPARED).filter(|other| file.contains(other) || other.contains(&file))
            {
                self.add(
                    format_args!("volume {} ({kind})", quote(volume)),
                    format_args!("overlapping paths: {file} with {other}"),
                );
            }
            earlier.push(file);
        }
    }
}

/// Something that puts files in a volume.
#[derive(Clone, Copy)]
struct FileSource<'a> {
    kind: &'static str,
    name: Option<&'a str>,
    source: &'a Value,
}

impl<'a> FileSource<'a> {
    /// Those of a volume or of a projection, which differ in the field that names a Secret.
    fn all(owner: &'a Value, secret_name: &'static str) -> impl Iterator<Item = Self> {
        owner.entries("").filter_map(move |(field, source)| {
            let (kind, name) = match field {
                "configMap" => ("ConfigMap", Some(source.text("name"))),
                "secret" => ("Secret", Some(source.text(secret_name))),
                "downwardAPI" => ("DownwardAPI", None),
                "serviceAccountToken" => ("ServiceAccountToken", None),
                _ => return None,
            };
            Some(Self { kind, name, source })
        })
    }

    fn paths(self) -> impl Iterator<Item = &'a str> {
        self.source.items("items").iter().chain([self.source]).filter_map(|file| file.at("path").as_str())
    }
}

impl Display for FileSource<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind)?;
        self.name.map_or(Ok(()), |name| write!(f, " {}", quote(name)))
    }
}

/// A file in a volume, with its source if the volume has several.
struct File<'a> {
    path: &'a str,
    source: Option<FileSource<'a>>,
}

impl File<'_> {
    fn contains(&self, other: &Self) -> bool {
        other.path.strip_prefix(self.path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }
}

impl Display for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", quote(self.path))?;
        self.source.map_or(Ok(()), |source| write!(f, " ({source})"))
    }
}
