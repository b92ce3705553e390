//! What must hold of each reader for any bytes at all: they are refused with a message that names
//! their file, or they run. The fuzzers and the property tests both try it, and it panics if not.

use std::path::Path;

use anyhow::Result;
use stadium_assets::bake::Source;
use stadium_assets::description::Description;
use stadium_assets::export::{Choice, write_glb};
use stadium_assets::import::{CameraTrack, Import, Request};
use stadium_assets::pack::{LODS, Pack};
use stadium_assets::skeleton::{Pose, Transform};
use stadium_assets::teams::Teams;
use stadium_controller::venue::{ReadOptions, SeatId, Venue};
use stadium_controller::{
    Catalogue, Crowd, Event, ModelId, MotionId, Playbook, Replay, SavedGame, Team,
};
use stadium_game::Game;
use stadium_scenery::cameras::CameraChoice;

use crate::Scratch;

/// Of a venue's seats and of a game's events. More would only make each try slower.
const MOST_TRIED: usize = 40;

/// Each method tries one reader, and says whether it took the bytes.
pub struct Readers {
    folder: Scratch,
    teams: Teams,
    ballpark: Venue,
    /// What the kept replay and saved game were made with.
    kept: (Venue, Catalogue),
}

impl Default for Readers {
    /// An input may name the files that are kept from release 0.1.
    fn default() -> Self {
        let folder = Scratch::with_kept("0.1");
        let venue = Venue::read(folder.path("venue.toml"), ReadOptions::default()).unwrap();
        let kept = (venue, Pack::load(&folder.path("people.pack")).unwrap().catalogue.clone());
        Self { folder, teams: Teams::default(), ballpark: Venue::ballpark(20), kept }
    }
}

impl Readers {
    /// The last 8 bytes are replaced with the right checksum, or nothing would get past it.
    pub fn pack(&self, bytes: &[u8]) -> bool {
        let body = &bytes[..bytes.len().saturating_sub(8)];
        let sealed = [body, &xxhash_rust::xxh3::xxh3_64(body).to_le_bytes()].concat();
        let read = |path: &Path| Ok(Pack::load(path)?);
        self.try_file("tried.pack", &sealed, read, |pack| {
            Description::of(&pack).to_string();
            assert_eq!(pack.instanced_indices().len(), pack.triangles.len());
            let last = MotionId(pack.catalogue.motions.len() as u16 - 1);
            assert!(is_finite(&Pose::of_clip(&pack.body_clip(ModelId(0), last), 0.5)));
            let mut choice = Choice::all(&pack, &self.teams[Team::Home]);
            choice.lods = vec![LODS - 1];
            write_glb(&pack, &choice, &mut std::io::sink()).expect("a pack can be exported");
            self.try_catalogue(&pack.catalogue);
        })
    }

    /// A `venue.toml`.
    pub fn venue(&self, bytes: &[u8]) -> bool {
        self.try_venue("tried.toml", bytes)
    }

    /// A seat CSV.
    pub fn seats(&self, bytes: &[u8]) -> bool {
        self.try_venue("tried.csv", bytes)
    }

    /// An events CSV or a Retrosheet file, which are told apart by their text.
    pub fn game(&self, bytes: &[u8]) -> bool {
        let play = |mut game: Game| {
            let mut crowd = Crowd::builder(self.ballpark.clone()).threads(0).build().unwrap();
            let (mut last, mut told) = (0.0, 0);
            while let Some((event, before)) = game.next_due(f64::MAX) {
                assert!(event.time >= std::mem::replace(&mut last, event.time));
                if told < MOST_TRIED {
                    event.post_to(&mut crowd, &before, 0.0).unwrap();
                }
                told += 1;
            }
            step(&mut crowd, 3);
        };
        self.try_file(
            "tried.txt",
            bytes,
            |path| Ok(Game::read(path, None, &Playbook::baseball(), &self.ballpark)?.0),
            play,
        )
    }

    /// A manifest of characters and clips.
    pub fn manifest(&self, bytes: &[u8]) -> bool {
        let read = |path: &Path| {
            let mut request = Request::default();
            request.manifest = Some(path.to_owned());
            Ok(Import::read(&request, &|_| {})?)
        };
        self.try_file("tried.toml", bytes, read, |import| {
            let (source, catalogue) = (import.source(), import.source().catalogue());
            let first = catalogue.models.len() - import.reports().len();
            for row in first..catalogue.models.len() {
                let figure = source.figure(ModelId(row as u16));
                assert_eq!(figure.palettes.len(), usize::from(catalogue.models[row].palettes));
                assert!(figure.mesh.vertices.iter().all(|vertex| vertex.position.is_finite()));
            }
            for (clip, skeleton) in import.clip_reports().iter().zip(source.skeletons()) {
                let motion = &catalogue.motions[catalogue.motion(&clip.name).unwrap().index()];
                assert!(is_finite(&Pose::of_clip(
                    &source.body_clip(motion, skeleton).unwrap(),
                    0.5
                )));
            }
        })
    }

    /// Motion capture in BVH, as a walk, which has the most done to it.
    pub fn bvh(&self, bytes: &[u8]) -> bool {
        self.folder.write("clip.toml", "[[clip]]\nfile = 'tried.bvh'\nposture = 'walking'");
        let read = |_: &Path| {
            let mut request = Request::default();
            request.manifest = Some(self.folder.path("clip.toml"));
            let import = Import::read(&request, &|_| {})?;
            match import.refusals().first() {
                Some(refusal) => anyhow::bail!("{refusal}"),
                None => Ok(import),
            }
        };
        self.try_file("tried.bvh", bytes, read, |import| {
            let source = import.source();
            let motion = source.catalogue().motions.last().unwrap();
            let clip = source.body_clip(motion, &source.skeletons()[0]).unwrap();
            assert!(motion.seconds.is_normal() && motion.stride.is_finite());
            assert!([0.0, 0.5].iter().all(|&phase| is_finite(&Pose::of_clip(&clip, phase))));
        })
    }

    /// A playbook.
    pub fn playbook(&self, bytes: &[u8]) -> bool {
        let read = |path: &Path| Ok(Playbook::read(path, &Catalogue::builtin())?);
        self.try_file("tried.toml", bytes, read, |playbook| {
            let builder = Crowd::builder(self.ballpark.clone()).playbook(playbook.clone());
            // It may leave someone with nothing to do while calm. That is an error, and no panic.
            let Ok(mut crowd) = builder.threads(0).build() else { return };
            for play in playbook.plays.iter().take(MOST_TRIED) {
                crowd.post(Event::play(play.name.clone(), Team::Home)).unwrap();
                step(&mut crowd, 1);
            }
            crowd.post(Event::Interval).unwrap();
            step(&mut crowd, 3);
        })
    }

    /// A replay. Its checksum is put right first.
    pub fn replay(&self, bytes: &[u8]) -> bool {
        let (venue, catalogue) = &self.kept;
        let Ok(mut replay) = Replay::read(&*with_checksum(bytes), venue, catalogue) else {
            return false;
        };
        let (first, last) = replay.span().into_inner();
        for share in [1.0, 0.0, 0.37, 0.36, 0.8] {
            let frame = replay.at(first + (last - first) * share).unwrap();
            assert!(frame.states().iter().all(|state| state.fits(catalogue, venue.sections.len())));
            assert!(frame.people().all(|record| record.position.is_finite()));
            assert!(frame.walking_counts().walking as usize <= frame.walkers().count());
        }
        true
    }

    /// A saved game. Its checksum is put right first.
    pub fn saved_game(&self, bytes: &[u8]) -> bool {
        let (venue, catalogue) = self.kept.clone();
        let load = |game| Crowd::builder(venue).catalogue(catalogue).threads(0).load(game).build();
        let Ok(mut crowd) = SavedGame::read(&*with_checksum(bytes)).and_then(load) else {
            return false;
        };
        step(&mut crowd, 3);
        crowd.post(Event::End).unwrap();
        step(&mut crowd, 10);
        crowd.save().unwrap();
        true
    }

    /// The value of `--camera`.
    pub fn camera(&self, bytes: &[u8]) -> bool {
        let choice = String::from_utf8_lossy(bytes).parse();
        if let Ok(CameraChoice::Custom(camera)) = choice {
            assert!((camera.target - camera.eye).try_normalize().is_some());
            assert!((camera.fov / 2.0).tan().is_normal() && camera.fov > 0.0);
        }
        choice.is_ok()
    }

    /// A camera's track as a `.chan` file.
    pub fn chan(&self, bytes: &[u8]) -> bool {
        let read = |path: &Path| Ok(CameraTrack::read(path, &Default::default(), &self.ballpark)?);
        self.try_file("tried.chan", bytes, read, |track| {
            let frames = (track.first_frame - 1..=track.last_frame() + 1).take(MOST_TRIED);
            for camera in frames.flat_map(|frame| [-0.5, 0.5].map(|at| track.camera(frame, at))) {
                assert!(camera.view_projection(1.0).is_finite(), "{camera:?}");
                assert!(camera.axes().iter().all(|axis| axis.is_normalized()), "{camera:?}");
            }
        })
    }

    fn try_venue(&self, name: &str, bytes: &[u8]) -> bool {
        let read = |path: &Path| Ok(Venue::read(path, ReadOptions::default())?);
        self.try_file(name, bytes, read, |venue| {
            // A venue with a fatal fault is read, so that `venue check` can show it.
            let is_fatal = venue.faults().unwrap().iter().any(|fault| fault.is_fatal());
            let built = Crowd::builder(venue).spectators(1).threads(0).build();
            assert_eq!(built.is_err(), is_fatal, "{:?}", built.err());
            let Ok(mut crowd) = built else { return };
            let seats: Vec<_> =
                SeatId::range(0..crowd.venue().seats.len().min(MOST_TRIED)).collect();
            crowd.admit(&seats, Default::default()).unwrap();
            crowd.post(Event::End).unwrap();
            step(&mut crowd, 40);
        })
    }

    /// A catalogue may be one that no crowd can use. That is an error, and no panic.
    fn try_catalogue(&self, catalogue: &Catalogue) {
        let builder = Crowd::builder(self.ballpark.clone()).catalogue(catalogue.clone());
        if let Ok(mut crowd) = builder.threads(0).build() {
            crowd.post(Event::play("home_run", Team::Home)).unwrap();
            crowd.post(Event::End).unwrap();
            step(&mut crowd, 3);
        }
    }

    fn try_file<T>(
        &self,
        name: &str,
        bytes: &[u8],
        read: impl Fn(&Path) -> Result<T>,
        run: impl FnOnce(T),
    ) -> bool {
        let path = self.folder.path(name);
        self.folder.write(name, bytes);
        let names_a_file = |error: &anyhow::Error| {
            let message = format!("{error:#}");
            let file = message.split(": ").next().unwrap_or("");
            assert!(Path::new(file).is_file(), "no file is named in: {message}");
        };
        read(&path).inspect_err(names_a_file).map(run).is_ok()
    }
}

fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    let Some((header, content)) = bytes.split_at_checked(16) else { return bytes.to_vec() };
    [&header[..12], &crc32fast::hash(content).to_le_bytes(), content].concat()
}

fn step(crowd: &mut Crowd, seconds: usize) {
    for _ in 0..seconds {
        assert!(crowd.step(1.0).unwrap().people().all(|record| record.position.is_finite()));
    }
}

fn is_finite(pose: &Pose) -> bool {
    pose.bones
        .iter()
        .all(|Transform { rotation, translation }| rotation.is_finite() && translation.is_finite())
}
