//! A runtime on a Tokio thread. Its timers follow Tokio's clock, and its asynchronous functions are Tokio's futures.

use std::time::Duration;

use everytick::{Error, Program, Runtime, Step};
use tokio::time::{Instant, sleep, sleep_until};

const SCRIPT: &str = r#"
    const ticker = setInterval(() => console.log('still waiting'), 100);
    Promise.all([lookUp('Ada', 250), lookUp('Grace', 150)]).then((users) => {
      clearInterval(ticker);
      console.log(users);
    });
"#;

async fn look_up((name, milliseconds): (String, u64)) -> Result<String, tokio::task::JoinError> {
    tokio::spawn(async move {
        sleep(Duration::from_millis(milliseconds)).await;
        format!("{name} was found")
    })
    .await
}

/// Never blocks the thread, so other tasks run while JavaScript waits.
async fn drive(runtime: &mut Runtime) -> Result<(), Error> {
    let (start, mut passed) = (Instant::now(), Duration::ZERO);
    loop {
        match runtime.step()? {
            Step::Ran => tokio::task::yield_now().await,
            Step::Idle => return Ok(()),
            Step::Waiting { deadline } => {
                tokio::select! {
                    () = runtime.woken() => {}
                    () = sleep_until(start + deadline.unwrap_or_default()), if deadline.is_some() => {}
                }
                let before = std::mem::replace(&mut passed, start.elapsed());
                runtime.advance(passed - before)?;
            }
        }
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let mut runtime = Program::source(SCRIPT).async_function("lookUp", look_up).start()?;
    drive(&mut runtime).await?;
    print!("{}", runtime.finish()?.stdout);
    Ok(())
}
