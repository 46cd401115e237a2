package example

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

const namespace = "default"

// config never falls back on ~/.kube/config, or on the cluster that the tests run in.
func config() *rest.Config {
	return must(clientcmd.RESTConfigFromKubeConfig(must(os.ReadFile(os.Getenv("KUBECONFIG")))))
}

func Example_typedClient() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	client := must(kubernetes.NewForConfig(config()))
	secrets := client.CoreV1().Secrets(namespace)
	first := must(secrets.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "login"}}, metav1.CreateOptions{}))

	factory := informers.NewSharedInformerFactoryWithOptions(client, 0, informers.WithNamespace(namespace))
	next := follow(ctx, factory.Core().V1().Secrets().Informer())
	fmt.Println(next())

	first.StringData = map[string]string{"password": "example"}
	must(secrets.Update(ctx, first, metav1.UpdateOptions{}))
	fmt.Println(next())

	_, err := secrets.Update(ctx, first, metav1.UpdateOptions{})
	fmt.Println("a stale update:", errors.ReasonForError(err))

	check(secrets.Delete(ctx, first.Name, metav1.DeleteOptions{}))
	fmt.Println(next())
	// Output:
	// added default/login
	// updated default/login
	// a stale update: Conflict
	// deleted default/login
}

func Example_dynamicClient() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	client := must(dynamic.NewForConfig(config()))
	resource := corev1.SchemeGroupVersion.WithResource("configmaps")
	factory := dynamicinformer.NewFilteredDynamicSharedInformerFactory(client, 0, namespace, func(list *metav1.ListOptions) {
		list.FieldSelector = "metadata.name=settings"
	})
	next := follow(ctx, factory.ForResource(resource).Informer())

	apply := func(manager, colour string) error {
		settings := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "v1",
			"kind":       "ConfigMap",
			"metadata":   map[string]any{"name": "settings"},
			"data":       map[string]any{"colour": colour},
		}}
		options := metav1.ApplyOptions{FieldManager: manager}
		_, err := client.Resource(resource).Namespace(namespace).Apply(ctx, "settings", settings, options)
		return err
	}
	check(apply("painter", "blue"))
	fmt.Println(next())
	fmt.Println("another manager's apply:", errors.ReasonForError(apply("decorator", "red")))
	check(client.Resource(resource).Namespace(namespace).Delete(ctx, "settings", metav1.DeleteOptions{}))
	// Output:
	// added default/settings
	// another manager's apply: Conflict
}

// follow runs an informer until it has synced, and returns a function that waits for its next event.
func follow(ctx context.Context, informer cache.SharedIndexInformer) func() string {
	events := make(chan string)
	report := func(what string, object any) {
		events <- what + " " + must(cache.DeletionHandlingMetaNamespaceKeyFunc(object))
	}
	must(informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { report("added", object) },
		UpdateFunc: func(_, object any) { report("updated", object) },
		DeleteFunc: func(object any) { report("deleted", object) },
	}))
	go informer.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		log.Fatal("the informer did not sync")
	}
	return func() (event string) {
		select {
		case event = <-events:
		case <-ctx.Done():
			log.Fatal("no event came")
		}
		return event
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
