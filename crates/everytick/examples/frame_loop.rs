//! A game's frame loop. The script's timers follow the game's clock, so they stand still while the game is paused.

use std::io::Write;
use std::time::Duration;

use everytick::{Error, Program, Stream};

const FRAME: Duration = Duration::from_micros(16_667);

const SCRIPT: &str = r#"
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    let height = 0;
    let speed = 0;

    function update(seconds) {
      speed = height > 0 ? speed - gravity() * seconds : Math.max(speed, 0);
      return (height = Math.max(height + speed * seconds, 0));
    }

    (async () => {
      for (const jump of [3, 5]) {
        await sleep(500);
        console.log(`jump at ${Math.round(performance.now())} ms`);
        speed = jump;
      }
    })();
"#;

fn main() -> Result<(), Error> {
    let mut runtime = Program::source(SCRIPT)
        .function("gravity", |()| Ok::<_, String>(9.81))
        .deny_disk()
        .max_memory(64 << 20)
        .on_output(|stream, bytes| {
            let prefix = if stream == Stream::Stdout { "script" } else { "script error" };
            std::io::stdout().write_all(&[prefix.as_bytes(), b": ", bytes].concat())
        })
        .start()?;

    let mut highest: f64 = 0.0;
    for frame in 0..180 {
        let is_paused = (40..100).contains(&frame);
        if !is_paused {
            runtime.advance(FRAME)?;
            highest = highest.max(runtime.eval(&format!("update({})", FRAME.as_secs_f64()))?);
        }
    }
    println!("180 frames, {} ms of game time, and the highest point was {highest:.2} m", runtime.now().as_millis());
    Ok(())
}
