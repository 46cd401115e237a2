//! Admission steps that are closures, and what keeps policies and webhooks within bounds.

use anyhow::Result;
use coracle::{ApiError, Cluster, Controllers, Operation, Tree};
use serde_json::{Value, json};

use crate::support::{Test, refusal};

const ADMISSION: &str = "/apis/admissionregistration.k8s.io/v1";
const MAPS: &str = "/api/v1/namespaces/default/configmaps";

fn maps_rule() -> Value {
    json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]})
}

#[tokio::test]
async fn closures_change_and_refuse_writes() -> Result<()> {
    const PODS: &str = "/api/v1/namespaces/default/pods";
    let builder = Cluster::builder()
        .controllers(Controllers::None)
        .mutate("v1", "pods", |pod, _| {
            pod.push("spec.containers", json!({"name": "proxy", "image": "envoy"}));
            Ok(())
        })
        .validate("v1", "pods", |pod, review| match review.operation {
            Operation::Delete => Err(review.forbid(pod, "it stays")),
            _ if pod.meta().name() == "bad" => Err(ApiError::bad_request("not that name")),
            _ => Ok(()),
        });
    let test = Test::start(builder).await?;
    let pod = |name| json!({"metadata": {"name": name}, "spec": {"containers": [{"name": "app", "image": "nginx"}]}});

    let stored = test.post(PODS, &pod("web")).await?;
    assert_eq!(stored["spec"]["containers"][1]["imagePullPolicy"], "Always");
    assert_eq!(refusal(test.post(PODS, &pod("bad")).await), Some(400));
    assert_eq!(refusal(test.delete(&format!("{PODS}/web")).await), Some(403));
    Ok(())
}

#[tokio::test]
async fn a_webhook_behind_an_unmapped_service_says_how_to_map_it() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let hooks = format!("{ADMISSION}/validatingwebhookconfigurations");
    let hook = json!({
        "name": "a.example.com", "sideEffects": "None", "admissionReviewVersions": ["v1"], "rules": [maps_rule()],
        "clientConfig": {"service": {"namespace": "default", "name": "hook"}},
    });
    test.post(&hooks, &json!({"metadata": {"name": "one"}, "webhooks": [hook]})).await?;
    let map = json!({"metadata": {"name": "one"}});

    let error = test.post(MAPS, &map).await.err().map(|error| error.to_string()).unwrap_or_default();
    assert!(error.contains("--map-service default/hook="), "{error}");
    test.delete(&format!("{hooks}/one")).await?;
    test.post(MAPS, &map).await?;
    Ok(())
}

/// Each of these costs little by the real server's reckoning, but would exhaust the stack or the memory.
#[tokio::test]
async fn deep_and_vast_expressions_are_refused() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let policies = format!("{ADMISSION}/validatingadmissionpolicies");
    let policy = |variables: &[Value], expression: &str| {
        let (constraints, validations) = (json!({"resourceRules": [maps_rule()]}), json!([{"expression": expression}]));
        let spec = json!({"matchConstraints": constraints, "variables": variables, "validations": validations});
        json!({"metadata": {"name": "one"}, "spec": spec})
    };
    let nested = |open: &str, close: &str, depth| format!("{}true{}", open.repeat(depth), close.repeat(depth));
    let doubled = |step: &str| format!("[dyn(1)]{}.all(a, a == a)", step.repeat(100));
    for expression in [nested("(", ")", 9000), nested("", "==true", 9000), doubled(".map(a, {a: a})")] {
        assert_eq!(refusal(test.post(&policies, &policy(&[], &expression)).await), Some(422));
    }

    let binding = json!({"metadata": {"name": "one"}, "spec": {"policyName": "one", "validationActions": ["Deny"]}});
    test.post(&format!("{ADMISSION}/validatingadmissionpolicybindings"), &binding).await?;
    let link = |index: usize| {
        let expression = index.checked_sub(1).map_or("true".into(), |before| format!("variables.v{before}"));
        json!({"name": format!("v{index}"), "expression": expression})
    };
    let chain: Vec<_> = (0..1000).map(link).collect();
    for (variables, expression, verdict) in [
        (&[][..], nested("bool(", ")", 245), None),
        (&[][..], nested("[1].all(a, ", ")", 245), None),
        (&[][..], doubled(".map(a, dyn([a, a]))"), Some(422)),
        (&chain[..], "variables.v999".into(), Some(422)),
    ] {
        test.post(&policies, &policy(variables, &expression)).await?;
        assert_eq!(refusal(test.post(MAPS, &json!({"metadata": {"generateName": "a"}})).await), verdict);
        test.delete(&format!("{policies}/one")).await?;
    }
    Ok(())
}
