//! The test controls with kubectl, by the commands that their page gives.

use std::path::Path;

use anyhow::Result;
use coracle_harness::Shell;

use crate::serve;

const PAGE: &str = include_str!("../../docs/controls.md");
const OPERATOR: &str = "system:serviceaccount:default:operator";

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

pub fn the_documented_commands_work(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    let _served = serve(shell.home(), &["--in-memory"])?;
    let run = |lines: &str| shell.output(&format!("set -eo pipefail; export KUBECONFIG=kubeconfig\n{lines}"));
    let may_list = format!("kubectl get pods --as {OPERATOR}");
    assert!(run(&may_list).is_err());

    let printed = blocks("sh").map(run).collect::<Result<String>>()?;
    for part in ["fork.coracle.test \"test-1\" deleted", "FROZEN", "role.rbac.authorization.k8s.io/minimal:"] {
        assert!(printed.contains(part), "{printed}");
    }
    run(&format!("kubectl create rolebinding operator --role minimal:{OPERATOR} --user {OPERATOR}; {may_list}"))?;

    shell.write("fault.yaml", &String::from_iter(blocks("yaml")))?;
    run("kubectl apply -f fault.yaml")?;
    assert!(run("kubectl create configmap settings").is_err());
    run("kubectl get configmap settings; kubectl wait fault/lost-answer --for=jsonpath={.status.hits}=1")?;
    let row = "kubectl get loggedrequests --no-headers --field-selector fault=lost-answer | awk '{print $3, $6, $7}'";
    assert_eq!(run(row)?, "create settings 504");
    assert!(run("kubectl explain fault.spec.error")?.contains("afterWrite"));
    Ok(())
}
