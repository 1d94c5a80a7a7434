//! From a request to its response.

use std::sync::Arc;
use std::time::Instant;

use go_engine::Stop;
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Method, Request, StatusCode};
use serde_json::json;
use tokio::time::timeout;

use crate::limits::{BODY_BYTES, SEARCH_TIME, SENDING_TIME};
use crate::refusal::{Answer, Refusal};
use crate::roster::Roster;
use crate::work::Lines;
use crate::{Server, advice, assets, explore, files, game, problem, review, setup};

type Response = hyper::Response<Either<Full<Bytes>, Lines>>;
type Handler = fn(&Roster, &[u8], &Stop) -> Answer;

const JSON: &str = "application/json";
const LINES: &str = "application/x-ndjson";
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub(crate) async fn respond(server: Arc<Server>, request: Request<Incoming>) -> Response {
    route(server, request).await.unwrap_or_else(|refusal| {
        let mut response = whole(JSON, json!({"error": refusal.message}).to_string());
        *response.status_mut() = refusal.status;
        response
    })
}

fn response(kind: &'static str, body: Either<Full<Bytes>, Lines>) -> Response {
    let mut response = Response::new(body);
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    for (name, value) in HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

fn whole(kind: &'static str, text: String) -> Response {
    response(kind, Either::Left(text.into()))
}

async fn route(server: Arc<Server>, request: Request<Incoming>) -> Result<Response, Refusal> {
    server.gate.admit(request.headers())?;
    let (head, body) = request.into_parts();
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is no such page");
    if head.method == Method::GET || head.method == Method::HEAD {
        let (kind, text) = assets::find(head.uri.path()).ok_or_else(missing)?;
        return Ok(whole(kind, text));
    }
    let call = (head.uri.path().strip_prefix("/api/")).filter(|_| head.method == Method::POST);
    let call = call.ok_or_else(missing)?;
    let (body, own) = (receive(body).await?, Arc::clone(&server));
    // A collection's games and problems are numbered from 0.
    let (call, index) = call.split_once('/').unwrap_or((call, "0"));
    let index: usize = index.parse().map_err(|_| missing())?;
    let (places, handler): (_, Handler) = match call {
        "menu" => (&server.errands, |roster, _, _| Ok(roster.menu())),
        "begin" => (&server.errands, setup::begin),
        "act" => (&server.errands, game::act),
        "identify" => (&server.errands, |_, body, _| files::identify(body)),
        "reply" => (&server.searches, game::reply),
        "mark" => (&server.searches, game::mark),
        "analyse" => (&server.searches, advice::analyse),
        "why" => (&server.searches, advice::why),
        "warn" => (&server.searches, advice::warn),
        "leftovers" => (&server.searches, advice::leftovers),
        "solve" => (&server.problems, |_, body, stop| problem::solve(body, stop)),
        "answer" => (&server.problems, |_, body, _| problem::answer(body)),
        "record" => {
            return answer(
                server
                    .errands
                    .run(move |_| files::record(&own.roster, &body, index)),
            )
            .await;
        }
        "problem" => return answer(server.errands.run(move |_| problem::pose(&body, index))).await,
        "review" => {
            let lines = server.reviews.stream(move |stop, report| {
                review::review(own.reviewer.as_ref(), &body, index, stop, move |share| {
                    report(share.into())
                })
            });
            return Ok(response(LINES, Either::Right(lines.await?)));
        }
        "explore" => {
            let lines = (server.searches).stream(move |stop, report| {
                explore::explore(&own.roster, &body, &in_time(stop), &report)
            });
            return Ok(response(LINES, Either::Right(lines.await?)));
        }
        _ => return Err(missing()),
    };
    answer(places.run(move |stop| handler(&own.roster, &body, &in_time(stop)))).await
}

fn in_time(stop: &Stop) -> Stop {
    stop.at(Instant::now() + SEARCH_TIME)
}

async fn answer(work: impl Future<Output = Answer>) -> Result<Response, Refusal> {
    Ok(whole(JSON, work.await?.to_string()))
}

async fn receive(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("the server takes at most {} MiB", BODY_BYTES >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large());
    }
    match timeout(SENDING_TIME, Limited::new(body, BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Refusal::invalid(error)),
        Err(late) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, late)),
    }
}
