//! A schedule as one word for the command line, with all else that a replay needs.
//!
//! The word is `et`, a format number, `-`, and then base64url of the postcard encoding of [`Fields`], [`Place`],
//! [`Later`] and the version of Node unless that is 26, and two check bytes.
//!
//! Users keep tokens, so every format must stay readable. Format 1 has no local
//! settings, and means UTC and en-US. Format 2 ends after them.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use everytick_loop::node::NodeVersion;
use everytick_loop::{Bounds, Id, Millis, Schedule};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::LocalSettings;

const FORMAT: u32 = 3;
const LONGEST: u64 = Bounds::LONGEST as u64;

/// Lag, disk and network bounds; seed; epoch; fingerprint; picks; delays.
type Fields = ([u64; 3], u64, u64, [u8; 4], Vec<([u8; 8], u32)>, Vec<([u8; 8], u64)>);
/// The system's time zone, `TZ` and the locale.
type Place = (String, Option<String>, String);
/// The bounds on loopback and on the total; the bits below.
type Later = ([u64; 2], u8);
const DROPS_FUTILE_PACKETS: u8 = 1;
const CONNECTS_AT_ONCE: u8 = 2;

#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Token {
    pub bounds: Bounds,
    pub seed: u64,
    pub epoch: Millis,
    pub local: LocalSettings,
    /// A hash of the program, as it was when the schedule was found.
    pub fingerprint: u32,
    pub schedule: Schedule,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    #[error("this is not a schedule token; copy one from the output of `everytick explore`, such as et3-...")]
    NotAToken,
    #[error("the token is cut short or mistyped; copy the whole of it again")]
    Damaged,
    #[error("the token has format {0}, and this everytick reads up to format {FORMAT}; upgrade everytick")]
    Newer(u32),
}

fn check(bytes: &[u8]) -> [u8; 2] {
    (Id(0).with_bytes(bytes).0 as u16).to_le_bytes()
}

fn place_of(local: &LocalSettings) -> Place {
    (local.time_zone.clone(), local.tz.clone(), local.locale.clone())
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Token { bounds, seed, epoch, local, fingerprint, schedule } = self;
        let Bounds { lag, disk, network, loopback, total, drops_futile_packets, connects_at_once } = *bounds;
        let bits =
            u8::from(drops_futile_packets) * DROPS_FUTILE_PACKETS + u8::from(connects_at_once) * CONNECTS_AT_ONCE;
        let later: Later = ([loopback, total].map(|bound| bound.unsigned_abs()), bits);
        let fields: Fields = (
            [lag, disk, network].map(|bound| bound.unsigned_abs()),
            *seed,
            epoch.unsigned_abs(),
            fingerprint.to_le_bytes(),
            schedule.picks.iter().map(|(id, &winner)| (id.0.to_le_bytes(), winner)).collect(),
            schedule.delays.iter().map(|(id, delay)| (id.0.to_le_bytes(), delay.unsigned_abs())).collect(),
        );
        // The usual settings take one byte.
        let place = Some(place_of(local)).filter(|place| *place != place_of(&LocalSettings::default()));
        let mut bytes = postcard::to_stdvec(&(fields, place, later)).map_err(|_| fmt::Error)?;
        if local.node != NodeVersion::V26 {
            bytes = postcard::to_extend(&local.node, bytes).map_err(|_| fmt::Error)?;
        }
        bytes.extend(check(&bytes));
        write!(f, "et{FORMAT}-{}", URL_SAFE_NO_PAD.encode(bytes))
    }
}

impl FromStr for Token {
    type Err = TokenError;

    fn from_str(text: &str) -> Result<Token, TokenError> {
        let (format, body) =
            text.trim().strip_prefix("et").and_then(|rest| rest.split_once('-')).ok_or(TokenError::NotAToken)?;
        let format = match format.parse() {
            Ok(known @ 1..=FORMAT) => known,
            Ok(newer) if newer > FORMAT => return Err(TokenError::Newer(newer)),
            _ => return Err(TokenError::NotAToken),
        };
        let bytes = URL_SAFE_NO_PAD.decode(body).map_err(|_| TokenError::Damaged)?;
        let (encoded, _) =
            bytes.split_last_chunk().filter(|(encoded, sum)| check(encoded) == **sum).ok_or(TokenError::Damaged)?;
        let (fields, rest) = postcard::take_from_bytes(encoded).map_err(|_| TokenError::Damaged)?;
        let ([lag, disk, network], seed, epoch, fingerprint, picks, delays): Fields = fields;
        let (place, later, rest): (Option<Place>, Option<Later>, &[u8]) = match (format, rest) {
            (1, []) => Ok((None, None, rest)),
            (1, _) => return Err(TokenError::Damaged),
            (2, _) => postcard::take_from_bytes(rest).map(|(place, rest)| (place, None, rest)),
            _ => postcard::take_from_bytes(rest).map(|((place, later), rest)| (place, Some(later), rest)),
        }
        .map_err(|_| TokenError::Damaged)?;
        let node = if rest.is_empty() { Ok(NodeVersion::V26) } else { postcard::from_bytes(rest) };
        let (time_zone, tz, locale) = place.unwrap_or_else(|| place_of(&LocalSettings::default()));
        let local = LocalSettings { time_zone, tz, locale, node: node.map_err(|_| TokenError::Damaged)? };
        let time = |ms: u64, most: u64| if ms <= most { Ok(ms as Millis) } else { Err(TokenError::Damaged) };
        let id = |bytes| Id(u64::from_le_bytes(bytes));
        let picks = picks.into_iter().map(|(race, winner)| (id(race), winner)).collect();
        let delays = delays.into_iter().map(|(point, delay)| Ok((id(point), time(delay, LONGEST * 2)?)));
        let mut bounds = Bounds::of_first_formats(time(lag, LONGEST)?, time(disk, LONGEST)?, time(network, LONGEST)?);
        if let Some(([loopback, total], bits)) = later {
            if bits > DROPS_FUTILE_PACKETS | CONNECTS_AT_ONCE {
                return Err(TokenError::Damaged);
            }
            bounds = Bounds {
                loopback: time(loopback, LONGEST)?,
                total: time(total, LONGEST)?,
                drops_futile_packets: bits & DROPS_FUTILE_PACKETS != 0,
                connects_at_once: bits & CONNECTS_AT_ONCE != 0,
                ..bounds
            };
        }
        Ok(Token {
            bounds,
            seed,
            epoch: time(epoch, LONGEST << 10)?,
            local,
            fingerprint: u32::from_le_bytes(fingerprint),
            schedule: Schedule { picks, delays: delays.collect::<Result<_, _>>()? },
        })
    }
}
