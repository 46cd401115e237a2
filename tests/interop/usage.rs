//! kubectl's top and autoscale, and a helm install that waits for its Pods.

use std::path::Path;

use anyhow::Result;
use coracle_harness::Shell;

use crate::serve;

const CHART: &str = "{apiVersion: v2, name: web, version: 1.0.0}";
const TEMPLATE: &str = r#"
apiVersion: coracle.test/v1
kind: PodBehavior
metadata: {name: web}
spec: {readyAfter: 100ms, usage: {cpu: 300m, memory: 64Mi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: nginx, resources: {requests: {cpu: 200m}}}]}
"#;

pub fn a_chart_is_installed_measured_and_autoscaled(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    let _served = serve(shell.home(), &["--in-memory", "--nodes", "1"])?;
    let run = |line: &str| shell.output(&format!("export KUBECONFIG=kubeconfig; {line}"));
    shell.write("web/Chart.yaml", CHART)?;
    shell.write("web/templates/web.yaml", TEMPLATE)?;
    run("helm install web ./web --wait --timeout 20s")?;
    assert_eq!(run("kubectl get deployment web -o jsonpath={.status.readyReplicas}")?, "1");

    assert_eq!(run("kubectl top pods --no-headers | awk '{print $2, $3}'")?, "300m 64Mi");
    assert_eq!(run("kubectl top nodes --no-headers | awk '{print $1, $2, $4}'")?, "node-1 300m 64Mi");
    run("kubectl autoscale deployment web --max=3 --cpu=50%")?;
    run("kubectl wait deployment/web --for=jsonpath={.status.readyReplicas}=3")?;
    Ok(())
}
