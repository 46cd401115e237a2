//! The resources, labels, annotations and finalizers that Agones names.

use coracle_registry::ResourceName;

/// What `--controllers` calls all of Agones.
pub const CONTROLLER: &str = "agones";
/// The field manager of the controllers' writes.
pub const MANAGER: &str = "controller";

/// The GameServers.
pub const GAME_SERVERS: ResourceName = ResourceName::custom("agones.dev/v1", "gameservers");
/// The GameServerSets.
pub const SETS: ResourceName = ResourceName::custom("agones.dev/v1", "gameserversets");
/// The Fleets.
pub const FLEETS: ResourceName = ResourceName::custom("agones.dev/v1", "fleets");
/// The FleetAutoscalers.
pub const AUTOSCALERS: ResourceName = ResourceName::custom("autoscaling.agones.dev/v1", "fleetautoscalers");
/// The GameServerAllocations, which are never stored.
pub const ALLOCATIONS: ResourceName = ResourceName::custom("allocation.agones.dev/v1", "gameserverallocations");

/// The label with the name of the Fleet that a set or a server is in.
pub const FLEET_LABEL: &str = "agones.dev/fleet";
/// The label with the name of the set that a server is in.
pub const SET_LABEL: &str = "agones.dev/gameserverset";

/// Keeps a GameServer until its Pod is gone.
pub const FINALIZER: &str = "agones.dev/controller";

/// The label that names a Pod's GameServer.
pub const GAME_SERVER_LABEL: &str = "agones.dev/gameserver";
/// The annotation that names the game's container in a Pod.
pub const GAME_CONTAINER: &str = "agones.dev/container";
/// The container that stands for the SDK server in each Pod.
pub const SIDECAR: &str = "agones-gameserver-sidecar";
/// The environment variable that tells a game where the SDK speaks gRPC.
pub const GRPC_PORT_VARIABLE: &str = "AGONES_SDK_GRPC_PORT";
/// The environment variable that tells a game where the SDK speaks REST.
pub const HTTP_PORT_VARIABLE: &str = "AGONES_SDK_HTTP_PORT";

/// The annotation with the release of Agones that made an object.
pub const SDK_VERSION: &str = "agones.dev/sdk-version";
/// The annotation of a server that runs at this address, outside the cluster, and so has no Pod.
pub const DEV_ADDRESS: &str = "agones.dev/dev-address";
/// The annotation with the time at which a server went to `Error`.
pub const ERRORED_AT: &str = "agones.dev/errored-at";
/// The annotation with the time of a server's latest allocation.
pub const LAST_ALLOCATED: &str = "agones.dev/last-allocated";
/// The annotation that tells the cluster autoscaler whether it may evict a Pod.
pub const SAFE_TO_EVICT: &str = "cluster-autoscaler.kubernetes.io/safe-to-evict";

/// The annotation that says who plays a server's game. Without it, a simulated game does.
pub const GAME: &str = "coracle.test/game";
/// The value of [`GAME`] for a server whose SDK is called by a test or by a real game.
pub const MANUAL: &str = "manual";
