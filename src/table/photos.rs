//! The host's photographs on their way from files to the store, and from there to games.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::thinkers::{apart, blocking};
use crate::engine::{PhotoRef, Refusal};
use crate::picture_file::{PictureFile, cannot_be_shown};
use crate::store::{Fault, Stamped, Store};
use crate::term::{Album, Photo, hash_of};

pub struct Photos {
    home: PathBuf,
    /// One file at a time in the whole tavern, which bounds the memory and leaves the other cores
    /// to the games. Decks that open together take turns.
    turn: Arc<Semaphore>,
    /// Those that some album holds, so that tables with one deck share it.
    loaded: Mutex<HashMap<String, Weak<Photo>>>,
}

/// Work on a file keeps the turn until it ends, even if whoever asked for it has left.
type Turn = Arc<OwnedSemaphorePermit>;

impl Photos {
    pub fn new(home: PathBuf) -> Self {
        Self { home, turn: Semaphore::new(1).into(), loaded: Mutex::default() }
    }

    /// The files among `photos` that have yet to be stored.
    pub async fn new_files(
        &self,
        store: &Store,
        photos: &[PhotoRef],
    ) -> Result<Vec<Stamped>, Fault> {
        let files = self.stamp(photos).await;
        let ids = store.photo_ids(files.clone()).await?;
        Ok(files
            .into_iter()
            .zip(ids)
            .filter(|(_, id)| id.is_none())
            .map(|(file, _)| file)
            .collect())
    }

    /// Scales and stores each of `files`, and tells `progress` how many are done. One that is past
    /// a limit is refused before any is decoded.
    pub async fn add(
        &self,
        store: &Store,
        files: Vec<Stamped>,
        progress: impl Fn(usize),
    ) -> Result<(), Refusal> {
        for file in &files {
            self.read(file, &self.take_turn().await).await?;
        }
        for (done, file) in (1..).zip(files) {
            self.id_of(store, file).await?;
            progress(done);
        }
        Ok(())
    }

    /// The ids of `photos`, which are all files. Any that is new is stored first.
    pub async fn ids(&self, store: &Store, photos: &[PhotoRef]) -> Result<Vec<String>, Refusal> {
        let (files, mut ids) = (self.stamp(photos).await, Vec::new());
        for (known, file) in store.photo_ids(files.clone()).await?.into_iter().zip(files) {
            ids.push(match known {
                Some(id) => id,
                None => self.id_of(store, file).await?,
            });
        }
        Ok(ids)
    }

    /// Reads a photograph at a time, so that other reads get in between.
    pub async fn album(&self, store: &Store, photos: Vec<PhotoRef>) -> Result<Album, Fault> {
        let mut album = Vec::new();
        for photo in photos {
            let PhotoRef::Stored(id) = photo else { continue };
            let shared = self.loaded.lock().get(&id).and_then(Weak::upgrade);
            if let Some(photo) = shared {
                album.push(photo);
            } else if let Some(photo) = store.photo(id.clone()).await?.map(Arc::new) {
                self.loaded.lock().insert(id, Arc::downgrade(&photo));
                album.push(photo);
            }
        }
        Ok(if album.is_empty() { Album::default() } else { Album::of(album) })
    }

    /// Removes the photographs whose files are gone, unless a game has them.
    pub async fn clear(&self, store: &Store) -> Result<(), Fault> {
        self.loaded.lock().retain(|_, photo| photo.strong_count() > 0);
        let (home, paths) = (self.home.clone(), store.photo_files().await?);
        let gone = move || paths.into_iter().filter(|path| !home.join(path).exists()).collect();
        store.clear_photos(blocking(gone).await).await
    }

    async fn id_of(&self, store: &Store, file: Stamped) -> Result<String, Refusal> {
        let turn = self.take_turn().await;
        // Whoever had the turn before may have been opening the same deck.
        if let Some(id) = store.photo_ids(vec![file.clone()]).await?.pop().flatten() {
            return Ok(id);
        }
        let source = self.read(&file, &turn).await?;
        let hashed = move || Ok((format!("{:032x}", hash_of(&source.bytes)), source));
        let (hash, source) = work_on(&file, &turn, hashed).await?;
        let photo = match store.photo_of_file(hash.clone()).await? {
            Some(copy) => copy,
            None => work_on(&file, &turn, move || source.to_photo()).await?,
        };
        let id = photo.id.clone();
        store.add_photo(file, hash, photo).await?;
        Ok(id)
    }

    async fn take_turn(&self) -> Turn {
        Arc::new(self.turn.clone().acquire_owned().await.expect("it is never closed"))
    }

    async fn read(&self, file: &Stamped, turn: &Turn) -> Result<PictureFile, Refusal> {
        let path = self.home.join(&file.path);
        work_on(file, turn, move || PictureFile::read(&path)).await
    }

    async fn stamp(&self, photos: &[PhotoRef]) -> Vec<Stamped> {
        let (home, photos) = (self.home.clone(), photos.to_vec());
        let stamped = move |photo| match photo {
            PhotoRef::File { file } => {
                Some(Stamped { stamp: stamp_of(&home.join(&file)), path: file })
            }
            PhotoRef::Stored(_) => None,
        };
        blocking(move || photos.into_iter().filter_map(stamped).collect()).await
    }
}

async fn work_on<T: Send + 'static>(
    file: &Stamped,
    turn: &Turn,
    work: impl FnOnce() -> Result<T, String> + Send + 'static,
) -> Result<T, Refusal> {
    let turn = turn.clone();
    let done = apart("photos", move || (work(), turn).0).await;
    let done = done.unwrap_or_else(|| Err("reading it failed. Save it again".into()));
    Ok(done.map_err(|why| cannot_be_shown(&file.path, &why))?)
}

/// Empty for a file that cannot be read, whose fault then shows in reading it.
fn stamp_of(path: &Path) -> String {
    let Ok(file) = path.metadata() else { return String::new() };
    let modified =
        file.modified().ok().and_then(|at| at.duration_since(std::time::UNIX_EPOCH).ok());
    let stamp = format!("{} {}", file.len(), modified.unwrap_or_default().as_nanos());
    // A copy may be given the time of its original, but not this one.
    #[cfg(unix)]
    let stamp = {
        use std::os::unix::fs::MetadataExt;
        format!("{stamp} {}.{}", file.ctime(), file.ctime_nsec())
    };
    stamp
}
