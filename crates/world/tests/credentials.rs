//! What a recording leaves out, what it keeps, and that it replays all the same.

#![allow(clippy::disallowed_methods, reason = "tests work in the real world")]

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use everytick_world::Errno;
use everytick_world::har::{Archive, Recorder, UsedEntries};
use everytick_world::http::{Head, Headers, Part, Request};
use flate2::read::{GzDecoder, GzEncoder};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// In a message, `SECRET` stands for this.
const SECRET: &str = "Zq7x9Lm2Pw4Rt6Yv8Bn0";
const OTHER: &str = "other";

/// A message is its first line, its headers, a blank line and its body.
fn split(message: &str) -> (&str, Headers, Vec<u8>) {
    let (head, body) = message.split_once("\n\n").unwrap_or((message, ""));
    let fields = head.lines().skip(1).map(|line| line.split_once(": ").unwrap());
    let headers: Headers = fields.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let mut bytes = body.as_bytes().to_vec();
    if head.contains("content-encoding: gzip") {
        bytes.clear();
        GzEncoder::new(body.as_bytes(), Default::default()).read_to_end(&mut bytes).unwrap();
    }
    (head.lines().next().unwrap(), headers, bytes)
}

fn request(message: &str) -> Request {
    let (line, headers, body) = split(message);
    let (method, target) = line.split_once(' ').unwrap();
    let url = if target.starts_with('/') { format!("https://api.test{target}") } else { target.to_owned() };
    Request { method: method.to_owned(), url, headers, body }
}

fn plain(bytes: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(bytes).read_to_string(&mut text).map_or_else(|_| String::from_utf8_lossy(bytes).into(), |_| text)
}

struct Recording {
    /// With each body decoded.
    text: String,
    archive: Archive,
    used: UsedEntries,
}

fn record(exchanges: &[(&str, &str)]) -> Recording {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("api.har");
    let environment = [("SERVICE_TOKEN".to_owned(), "from-the-environment".to_owned())];
    let recorder = Recorder::prepare(&path, false, &environment).unwrap();
    for (asked, answered) in exchanges {
        let exchange_id = recorder.begin(&request(&asked.replace("SECRET", SECRET)));
        let answered = answered.replace("SECRET", SECRET);
        let (status, headers, body) = split(&answered);
        let head = Head { status: status.parse().unwrap(), status_text: String::new(), headers };
        [Part::Head(head), Part::Chunk(body), Part::End]
            .iter()
            .for_each(|part| recorder.note(exchange_id, part).unwrap());
    }
    // It is not finished, as after Ctrl-C.
    let mut text = std::fs::read_to_string(path).unwrap();
    let archive = Archive::parse(text.as_bytes(), &mut |_| Err(Errno::ENOENT), &[]).unwrap();
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    for entry in json["log"]["entries"].as_array().unwrap() {
        for content in [&entry["request"]["postData"], &entry["response"]["content"]] {
            if content["encoding"] == "base64" {
                text += &plain(&BASE64_STANDARD.decode(content["text"].as_str().unwrap()).unwrap());
            }
        }
    }
    Recording { text, archive, used: UsedEntries::default() }
}

impl Recording {
    /// The answer as a message.
    fn ask(&mut self, message: &str) -> Result<String, String> {
        let parts = self.archive.answer(&request(message), &mut self.used)?.parts;
        let show = |part| match part {
            Part::Head(Head { status, headers, .. }) => {
                headers.iter().fold(status.to_string(), |head, (name, value)| format!("{head}\n{name}: {value}"))
            }
            Part::Chunk(bytes) => format!("\n\n{}", plain(&bytes)),
            _ => String::new(),
        };
        Ok(parts.into_iter().map(show).collect())
    }

    fn body(&mut self, message: &str) -> String {
        self.ask(message).unwrap().split_once("\n\n").unwrap().1.to_owned()
    }
}

const MULTIPART: &str = "--b\r\nContent-Disposition: form-data; name=\"password\"\r\n\r\nSECRET\r\n--b--\r\n";

/// Each may be the body of a request or of an answer.
const BODIES: &[&str] = &[
    "user=ann&password=SECRET",
    "user%5Bpassword%5D=a+b%26SECRET",
    "data=%7B%22token%22%3A%22SECRET%22%7D",
    MULTIPART,
    r#"{"a":[{"b":{"clientSecret":"SECRET"}}]}"#,
    "\u{feff}{ \"AccessToken\" : \"SECRET\" }",
    r#"{"pass\u0077ord":"a\"SECRET\/"}"#,
    r#"{"api_keys":["SECRET"]}"#,
    r#"{"token":{"value":"SECRET","type":"user"}}"#,
    r#"{"session":{"id":"SECRET"}}"#,
    r#"{"credentials":{"db":"SECRET"}}"#,
    r#"[{"value":"SECRET","name":"DB_PASSWORD"}]"#,
    r#"{"variables":"{\"password\":\"SECRET\"}"}"#,
    r#"{"next":"https://files.test/a?X-Amz-Signature=SECRET\u0026b=1"}"#,
    r#"{"store":"postgres://ann:SECRET@db.test/a"}"#,
    r#"{"note":"use Bearer SECRET from now on"}"#,
    r#"{"key":"SECRET"}"#,
    "{\"a\":1}\n{\"refresh_token\":\"SECRET\"}\n",
    "event: login\ndata: {\"token\":\"SECRET\"}\n\n",
    r#"{"token":"SECRET"#,
    "<Envelope><wsse:Password Type=\"text\">SECRET</wsse:Password></Envelope>",
    "<login><Password><![CDATA[SECRET]]></Password></login>",
    "<user name=\"ann\" token=\"SECRET\"/>",
    "user: ann\npassword: \"SECRET\"\n",
    "A=1\r\nexport API_KEY=SECRET\r\n",
    r#"{"pswd":"SECRET"}"#,
    "<form><input type=hidden name=\"csrf_token\" value=\"SECRET\"></form>",
];

#[test]
fn a_secret_in_a_request_is_left_out_and_any_other_matches() {
    let heads = [
        "GET /a?api_key=SECRET",
        "GET /a?q=Oslo&appid=SECRET",
        "GET /a?b=1&key=SECRET",
        "GET /a?code=SECRET&state=1",
        "GET /a?back=%2Fb%3Faccess_token%3DSECRET",
        "GET /a#access_token=SECRET",
        "GET https://ann:SECRET@api.test/a",
        "GET /reset-password/SECRET",
        "GET /a;jsessionid=SECRET",
        "GET /bot123:SECRET/getMe",
        "POST https://hooks.chat.test/services/T1/B2/SECRET",
        "GET /a\nx-jwt: SECRET",
        "GET /a\nAuthorization: Custom SECRET",
        "GET /a\nOcp-Apim-Subscription-Key: SECRET",
        "GET /a\nX-Anything: Bearer SECRET",
        "GET /a\nCookie: a=1; id=SECRET",
        "GET /a\nReferer: https://app.test/#id_token=SECRET",
        "POST /a\n\n{\"query\":\"mutation { login(password: \\\"SECRET\\\") }\"}",
    ];
    let bodies =
        BODIES.iter().flat_map(|body| ["", "\ncontent-encoding: gzip"].map(|more| format!("POST /a{more}\n\n{body}")));
    for asked in heads.map(str::to_owned).into_iter().chain(bodies) {
        let mut recording = record(&[(&asked, "200\n\nin")]);
        assert!(!recording.text.contains(SECRET), "{asked}");
        for secret in [SECRET, OTHER] {
            assert_eq!(
                recording.ask(&asked.replace("SECRET", secret)),
                Ok("200\n\nin".to_owned()),
                "{asked}\n{}",
                recording.text
            );
        }
    }
}

#[test]
fn a_secret_in_an_answer_is_left_out() {
    let heads = [
        "200\nx-jwt: SECRET",
        "200\nSet-Cookie: id=SECRET; HttpOnly",
        "302\nLocation: /back?code=SECRET",
        "302\nLocation: https://app.test/#access_token=SECRET&token_type=bearer",
        "302\nLocation: https://ann:SECRET@app.test/",
        "200\n\nghp_SECRET",
        "200\n\neyJhbGciOiJIUzI1NiJ9.e30.SECRET",
        "200\n\n{\"pem\":\"-----BEGIN RSA PRIVATE KEY-----\\nSECRET\\n-----END RSA PRIVATE KEY-----\"}",
        "200\ncontent-encoding: br\n\nSECRET",
    ];
    let bodies =
        BODIES.iter().flat_map(|body| ["", "\ncontent-encoding: gzip"].map(|more| format!("200{more}\n\n{body}")));
    for answered in heads.map(str::to_owned).into_iter().chain(bodies) {
        assert!(!record(&[("GET /a", &answered)]).text.contains(SECRET), "{answered}");
    }
}

#[test]
fn the_path_names_a_token_that_has_no_name_of_its_own() {
    for body in ["SECRET", "SECRET\n", r#""SECRET""#, r#"{"code":0,"data":"SECRET"}"#] {
        let answered = format!("200\n\n{body}");
        for asked in ["PUT /latest/api/token", "POST /users/sign-in/"] {
            let mut recording = record(&[(asked, &answered)]);
            assert!(!recording.text.contains(SECRET), "{asked} {body}");
            assert_eq!(recording.body(asked).len(), body.replace("SECRET", SECRET).len());
        }
        assert!(record(&[("GET /commit", &answered)]).text.contains(SECRET));
    }
    assert!(record(&[("POST /login", "200\n\n{\"id\":\"SECRET\"}")]).text.contains(SECRET));
}

#[test]
fn what_is_no_secret_keeps_its_bytes() {
    let answers = [
        "401\nWWW-Authenticate: Bearer realm=\"api\", error=\"invalid_token\"\nX-Next-Page-Token: SECRET\nX-Author: Ann",
        "200\nAccess-Control-Allow-Credentials: true\nIdempotency-Key: SECRET\nx-ratelimit-remaining-tokens: 1500",
        "200\nX-OAuth-Scopes: repo\nETag: \"SECRET\"\nLink: </a?page_token=SECRET>; rel=\"next\"",
        r#"200

{ "author": "Ann Lee", "keywords": ["secret", "token"], "key": "PROJ-1234", "code": "INVALID_REQUEST_ERROR",
  "token_type": "Bearer", "token_endpoint": "https://a.test/token", "nextPageToken": "SECRET", "total_tokens": 1234,
  "id": 12345678901234567890123, "sha": "SECRET", "public_key": "SECRET", "password": null, "has_password": "yes",
  "errors": { "password": ["is too short"] }, "forgot_password": "Forgot your password?", "passenger": "Ann",
  "authorization": { "amount": 1000, "currency": "usd" },
  "dependencies": { "jsonwebtoken": "^9.0.0" }, "session": { "title": "Keynote", "start": "2026-01-01T10:00:00Z" } }"#,
        "200\ncontent-type: text/javascript\n\nvar a = {\"token\": \"identifier\"}, b = c?token=1:2;",
        "200\ncontent-type: text/html\n\n<script>a.type = b ? \"password\" : \"text\";token=next()</script>",
    ];
    for answered in answers {
        assert_eq!(record(&[("GET /a", answered)]).ask("GET /a"), Ok(answered.replace("SECRET", SECRET)));
    }
    let mut recording = record(&[("POST /password?key=theme\n\npassword=password", "200\n\npassword")]);
    assert_eq!(recording.body("POST /password?key=theme\n\npassword=x"), "password");
    assert!(recording.ask("POST /password?key=font\n\npassword=x").is_err());
}

#[test]
fn a_secret_that_is_handed_out_may_be_sent_back_anywhere() {
    let uses = ["GET /items/TOKEN/list", "GET /a?t=TOKEN", "POST /a\n\n{\"t\":\"TOKEN\"}", "GET /b\nx-t: TOKEN"];
    for token in [SECRET, "abc", "1f0c6b52-7a1e-4c3b-9d55-0a4b8e6f2c19"] {
        let (answer, asked) =
            (format!("200\n\n{{\"token\":\"{token}\"}}"), uses.map(|each| each.replace("TOKEN", token)));
        let later = asked.iter().map(|asked| (asked.as_str(), "200\n\nin"));
        let mut recording = record(&[("POST /login", answer.as_str())].into_iter().chain(later).collect::<Vec<_>>());
        assert!(!recording.text.contains(token), "{}", recording.text);
        let placeholder = recording.body("POST /login").split('"').nth(3).unwrap().to_owned();
        assert!(token.len() < 16 || placeholder.len() == token.len());
        for (asked, sent) in uses.iter().flat_map(|asked| [(asked, &*placeholder), (asked, token)]) {
            assert_eq!(recording.body(&asked.replace("TOKEN", sent)), "in");
        }
        assert!(recording.ask(&format!("GET /items/{placeholder}/other")).is_err());
    }
}

#[test]
fn a_secret_leaves_the_entries_that_were_written_before_it_was_known() {
    let basic = format!("GET /b\nauthorization: Basic {}", BASE64_STANDARD.encode(format!("ann:{SECRET}")));
    for revealing in ["GET /b\nauthorization: Bearer SECRET", &basic] {
        let mut recording = record(&[
            ("GET /v1/SECRETend/from-the-environment", "200\ncontent-encoding: gzip\n\n{\"x\":\"SECRET\"}"),
            (revealing, "200\n\nin"),
            ("GET /c", "200\n\nlast"),
        ]);
        assert!(!recording.text.contains(SECRET) && !recording.text.contains("environment"), "{}", recording.text);
        assert!(recording.body("GET /v1/anyend/other").starts_with("{\"x\":\"REDACTED"));
        assert_eq!([recording.body("GET /b"), recording.body("GET /c")], ["in", "last"]);
    }
}

#[test]
fn a_json_web_token_keeps_its_claims_and_loses_its_signature() {
    let claims = BASE64_URL_SAFE_NO_PAD.encode(r#"{"sub":"ann","exp":1900000000}"#);
    let signed = format!("eyJhbGciOiJIUzI1NiJ9.{claims}.");
    let body = record(&[("GET /a", &format!("200\n\n{signed}SECRET"))]).body("GET /a");
    assert_eq!(body, format!("{signed}REDACTED0002"));
}

#[test]
fn two_users_get_their_own_answers_in_either_order() {
    let mut recording = record(&[
        ("GET /login/ann", "200\n\n{\"token\":\"first-token\"}"),
        ("GET /login/bob", "200\n\n{\"token\":\"second-token\"}"),
        ("GET /me\nauthorization: Bearer first-token", "200\n\nann"),
        ("GET /me\nauthorization: Bearer second-token", "200\n\nbob"),
        ("GET /me", "401\n\nnobody"),
    ]);
    assert_eq!(recording.body("GET /me"), "nobody");
    for user in ["bob", "ann", "bob"] {
        let token = recording.body(&format!("GET /login/{user}")).split('"').nth(3).unwrap().to_owned();
        assert_eq!(recording.body(&format!("GET /me\nauthorization: Bearer {token}")), user);
    }
}

#[test]
fn entries_that_differ_only_in_a_secret_answer_in_order() {
    let mut recording =
        record(&[("POST /a\n\n{\"pin\":1111}", "401\n\nwrong"), ("POST /a\n\n{\"pin\":2222}", "200\n\nin")]);
    assert!(!recording.text.contains("\":1111"));
    assert_eq!([1, 2, 3].map(|pin| recording.body(&format!("POST /a\n\n{{\"pin\":{pin}}}"))), ["wrong", "in", "in"]);
}

const PIECES: &[&str] = &[
    "\"",
    "\\",
    "{",
    "}",
    "[",
    "]",
    ":",
    ",",
    "=",
    "&",
    "?",
    ";",
    "#",
    "%",
    "%22",
    "<",
    ">",
    "</",
    "/",
    " ",
    "\n",
    "\r\n",
    "--b",
    "é",
    "\0",
    "token",
    "value",
    "name",
    "input ",
    "Bearer ",
    "Basic ",
    "eyJ",
    ".",
    "://",
    "@",
    "1234",
    "SECRET",
    "sk-",
    "-----BEGIN PRIVATE KEY",
    "-----END ",
    "\"token\":\"",
    "\\u00e9",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_recorded_without_a_known_secret(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24)) {
        let text = pieces.concat();
        let line = text.replace(['\r', '\n', '\0'], "");
        let asked = format!("POST /{line}\nx-api-key: SECRET\ncookie: {line}\n\n{text}");
        let mut recording = record(&[(&asked, &format!("200\nx-a: {line}\n\n{text}"))]);
        prop_assert!(!recording.text.contains(SECRET), "{}", recording.text);
        let _ = recording.ask(&asked);
    }

    #[test]
    fn a_password_of_any_characters_is_left_out_and_replays(password in "[ -~é€]{0,12}", place in 0..4) {
        let password = format!("{password}SECRET");
        let escaped: String = url::form_urlencoded::byte_serialize(password.as_bytes()).collect();
        let asked = match place {
            0 => format!("GET /a?password={escaped}&b=1"),
            1 => format!("POST /a\n\nb=1&password={escaped}"),
            2 => format!("POST /a\n\n{}", serde_json::json!({ "password": password, "b": 1 })),
            _ => format!("POST /a\n\n{}", MULTIPART.replace("SECRET", &password)),
        };
        let mut recording = record(&[(&asked, "200\n\nin")]);
        prop_assert!(!recording.text.contains(SECRET), "{}", recording.text);
        prop_assert_eq!(recording.ask(&asked.replace("SECRET", SECRET)), Ok("200\n\nin".to_owned()));
    }
}

#[test]
fn users_are_told_apart_by_a_token_in_the_query_too() {
    let mut recording = record(&[
        ("GET /login", "200\n\ntoken=first-token&other_token=second-token"),
        ("GET /me?key=SECRET&token=first-token", "200\n\nann"),
        ("GET /me?key=SECRET&token=second-token", "200\n\nbob"),
    ]);
    let tokens = recording.body("GET /login");
    let asked = |pair: &str| format!("GET /me?token={}&key=mine", pair.split('=').nth(1).unwrap());
    assert_eq!(tokens.rsplit('&').map(|pair| recording.body(&asked(pair))).collect::<Vec<_>>(), ["bob", "ann"]);
}
