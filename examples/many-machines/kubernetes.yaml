# Four shards as an Indexed Job, and a Job that merges them. kubernetes.sh fills in IMAGE_NAME and RUN_ID.
# Each run has names and a volume of its own: Kubernetes never runs a finished Job again.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: everytick-reports-RUN_ID
  labels: { everytick-run: RUN_ID }
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: { storage: 1Gi }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: everytick-shards-RUN_ID
  labels: { everytick-run: RUN_ID }
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 4
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: IMAGE_NAME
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
          persistentVolumeClaim: { claimName: everytick-reports-RUN_ID }
---
# It fails if a test is flaky, which is no reason to try again.
apiVersion: batch/v1
kind: Job
metadata:
  name: everytick-merge-RUN_ID
  labels: { everytick-run: RUN_ID }
spec:
  suspend: true
  backoffLimit: 0
  activeDeadlineSeconds: 600
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: merge
          image: IMAGE_NAME
          workingDir: /project
          command: [sh, -c, everytick merge /reports/shard-*.json]
          volumeMounts:
            - { name: reports, mountPath: /reports }
      volumes:
        - name: reports
          persistentVolumeClaim: { claimName: everytick-reports-RUN_ID }
