# Four shards as an Indexed Job. The image holds everytick, and your project with its packages in /project.
#
#   kubectl apply -f kubernetes.yaml
#   kubectl wait --for=condition=complete --timeout=1h job/everytick-shards
#   kubectl patch job everytick-merge -p '{"spec": {"suspend": false}}'
#   kubectl logs --follow job/everytick-merge
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: everytick-reports
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 1Gi }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: everytick-shards
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: your-project:latest
          workingDir: /project
          command: [everytick, test, --shard, $(INDEX)/4, --report, /reports/shard-$(INDEX).json]
          env:
            - name: INDEX
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          volumeMounts:
            - { name: reports, mountPath: /reports }
      volumes:
        - name: reports
          persistentVolumeClaim: { claimName: everytick-reports }
---
# It fails if a test is flaky, which is no reason to try again.
apiVersion: batch/v1
kind: Job
metadata:
  name: everytick-merge
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: merge
          image: your-project:latest
          command: [sh, -c, everytick merge /reports/shard-*.json]
          volumeMounts:
            - { name: reports, mountPath: /reports }
      volumes:
        - name: reports
          persistentVolumeClaim: { claimName: everytick-reports }
